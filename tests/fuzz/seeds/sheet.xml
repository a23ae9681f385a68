<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><r><t>a_x000B_</t></r></is></c></row>
<row><c r="A2" s="1"><v>45658.5</v></c><c r="C2"><f>1+1</f><v>0.45</v></c><c t="b"><v>1</v></c></row></sheetData>
<mergeCells><mergeCell ref="B1:B2"/></mergeCells><si><t>x</t></si></worksheet>
