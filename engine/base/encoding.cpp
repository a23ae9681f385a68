#include "engine/base/encoding.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <boost/locale/encoding.hpp>
#include <span>
#include <stdexcept>

namespace topofront {
namespace {

/// By the byte-order mark, or else by ICU's verdict on UTF-16. Its other verdicts are not taken: it reads
/// "the rack and the switch of the café" in UTF-8 as Latin-1, and digits between tabs in UTF-16 as UTF-32.
std::string unicode_form(std::string_view bytes) {
  constexpr int kLeastConfidence = 20;  // ICU gives any bytes at all a 10
  // Three characters: files start in ASCII, and a longer sample of Chinese can pass for the other byte order.
  const auto head = static_cast<std::int32_t>(std::min<size_t>(bytes.size(), 6));
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), head, nullptr, &status);
  for (const char* form : {"UTF-16BE", "UTF-16LE", "UTF-32BE", "UTF-32LE"}) {
    if (marked != nullptr && std::string_view(marked) == form) return form;
  }
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), head, &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    std::string name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF-16") && ucsdet_getConfidence(match, &status) >= kLeastConfidence) return name;
  }
  return "UTF-8";
}

}  // namespace

std::string to_utf8(std::string bytes) {
  if (std::all_of(bytes.begin(), bytes.end(), [](unsigned char c) { return c > 0 && c < 0x80; }))
    return bytes;
  namespace conv = boost::locale::conv;
  for (const std::string& encoding : {unicode_form(bytes), std::string("WINDOWS-1252")}) {
    try {
      return conv::to_utf<char>(bytes, encoding, conv::stop);
    } catch (const conv::conversion_error&) {
      continue;
    }
  }
  return conv::to_utf<char>(bytes, "ISO-8859-1");
}

std::string unicode_folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (normalizer == nullptr) throw std::runtime_error(u_errorName(status));
  std::string folded;
  icu::StringByteSink sink(&folded);
  normalizer->normalizeUTF8(0, text, sink, nullptr, status);
  return folded;
}

}  // namespace topofront
