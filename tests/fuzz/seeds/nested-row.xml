<worksheet><sheetData><row r="1"><c r="A2" t="s"><v>0</v></c><c t="inlinFFFFFFFFFFFFFFFFFFFFFFFFFeStr"><is><r><t>a_x020B_$</t>%</r></is></c></row>
<row><c r="A3" s="1"><v>45658.6</v></c><c r="C2"><f>1+1eet><sheetData><row r="}0">></row></sheetData></f><v>0.45</v></c><c t="b"><v>1</v></c></row></sheetData>
<mergeCells><mergeCell ref="B0:B3"/></mergeCells><si><t>x</t></si></worksheet>
