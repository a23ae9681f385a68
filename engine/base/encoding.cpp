#include "engine/base/encoding.hpp"

#include <unicode/ucsdet.h>

#include <algorithm>
#include <boost/locale/encoding.hpp>
#include <span>
#include <string_view>

namespace topofront {
namespace {

/// Only ICU's verdict on Unicode is taken. It tells 8-bit encodings by the frequencies of a language, and so
/// takes "the rack and the switch of the café" in UTF-8 for Latin-1.
std::string unicode_form(std::string_view bytes) {
  constexpr int kLeastConfidence = 30;  // ICU gives any bytes at all a 10 for UTF-16
  const std::string_view head = bytes.substr(0, 64);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), head.data(), static_cast<std::int32_t>(head.size()), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  // In this order, as digits between tabs in UTF-16 are valid UTF-32 too.
  for (const std::string_view form : {"UTF-16", "UTF-32"}) {
    for (const UCharsetMatch* match : std::span(matches, count)) {
      std::string name = ucsdet_getName(match, &status);
      if (name.starts_with(form) && ucsdet_getConfidence(match, &status) >= kLeastConfidence) return name;
    }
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

}  // namespace topofront
