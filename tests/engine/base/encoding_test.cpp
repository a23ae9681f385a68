#include "engine/base/encoding.hpp"
#include "engine/io/text_file.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// The text has nothing past the basic plane.
std::string units(const std::u16string& text, size_t width, bool is_little) {
  std::string bytes;
  for (const char16_t letter : text) {
    std::string unit = {static_cast<char>(letter % 256), static_cast<char>(letter / 256)};
    unit.resize(width);
    if (!is_little) std::reverse(unit.begin(), unit.end());
    bytes += unit;
  }
  return bytes;
}

}  // namespace

TEST_CASE("short texts read the same in every Unicode form, and in UTF-16 even without a mark") {
  const std::u16string text =
      GENERATE(as<std::u16string>(), u"0 1\n", u"# \u4E00\u3000\u4E00\u3000\n", u"0\t1\n1\t2\n2\t3\n",
               u"a\tb\r\n", u"\r\n\r\n0\t1\r\n", u"z\u00FCrich \u4E0A\u6D77\n", u"a e o a e o a e o\n");
  const std::string clean = decode_text("f", "\xFF\xFE" + units(text, 2, true)).text;
  CHECK((clean.size() >= 4 && clean.find('\r') == std::string::npos));
  for (const bool is_little : {true, false}) {
    CHECK(decode_text("f", units(text, 2, is_little)).text == clean);
    for (const size_t width : {2, 4})
      CHECK(decode_text("f", units(u"\uFEFF" + text, width, is_little)).text == clean);
  }
}

TEST_CASE("a byte-order mark wins over text that looks like the other order") {
  const std::string text = decode_text("f", units(u"\uFEFF" + std::u16string(20, u'\u4E00'), 2, true)).text;
  CHECK((text.size() == 60 && text.starts_with("\u4E00")));
}

TEST_CASE("8-bit text is UTF-8 if it can be, whatever language it looks like, and else Western") {
  CHECK(to_utf8("the rack and the switch of the caf\u00E9\n") ==
        "the rack and the switch of the caf\u00E9\n");
  CHECK(to_utf8("n\xB0 1,n\xB0 2\n") == "n\u00B0 1,n\u00B0 2\n");
  CHECK(to_utf8("\x80 100, caf\xE9") == "\u20AC 100, caf\u00E9");
  CHECK(to_utf8("\x81\xE9") == "\xC2\x81\u00E9");
  CHECK(decode_text("f", "\uFEFFcaf\xE9").text == "caf\u00E9");
  CHECK_THAT(refusal([] { decode_text("f", "\xFF\xFE" + units(u"0 1\n", 2, true) + "2"); }),
             Contains("damaged"));
}

TEST_CASE("a file whose name is not UTF-8 is read, and reported in UTF-8") {
  const Sandbox box;
  box.write("caf\xE9.edges", "0 1\n");
  REQUIRE(box.run("eval file:caf\xE9.edges -o r\xE9.csv -o r.json").code == 0);
  CHECK(records(box.read("r\xE9.csv")).at(0).at("param_path") == "caf\u00E9.edges");
  CHECK_THAT(box.read("r.json"), Contains("\"file:caf\u00E9.edges\""));
  REQUIRE(box.run("report r\xE9.csv -o r.html").code == 0);
  CHECK_THAT(box.read("r.html"), Contains("\"r\u00E9.csv\""));
}

}  // namespace topofront::test
