#include "engine/io/graphs/sheet_ports.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::string port_in(const EdgeRows& row, const std::vector<size_t>& columns) {
  std::string port;
  for (const size_t column : columns) {
    const std::string_view cell = row->cell(column);
    if (is_no_value(cell)) continue;
    port.append(port.empty() ? "" : "/").append(without_point_zero(cell));
  }
  return port;
}

}  // namespace

std::vector<SheetPorts::Ends> SheetPorts::ends_of(const EdgeRows& row, const Edge& devices, Count cables) {
  const std::array texts = {port_in(row, columns_.ports[0]), port_in(row, columns_.ports[1])};
  const std::array listed = {ListedPorts(texts[0]), ListedPorts(texts[1])};
  check_lists(row, listed, cables);
  const Ends whole = {fabric_.end(devices.first, texts[0]), fabric_.end(devices.second, texts[1])};
  std::vector<Ends> ends(cables, whole);
  for (const size_t end : {0, 1}) {
    if (cables < 2 || texts[end].empty()) continue;
    const bool is_listed = listed[end].count() == cables;
    const std::vector<std::string> ports = is_listed ? listed[end].ports() : std::vector<std::string>();
    const Count first = is_listed ? 0 : first_copy(whole[end], whole[1 - end], cables);
    for (Count i = 0; i < cables; ++i)
      ends[i][end] =
          fabric_.end(whole[end].device, is_listed ? ports[i] : fmt::format("{}#{}", texts[end], first + i));
  }
  return ends;
}

/// A name such as "uplink" serves many peers, and a bundle that is listed again keeps its numbers.
Count SheetPorts::first_copy(const Fabric::End& end, const Fabric::End& peer, Count cables) {
  Count& made = copies_[end.key()];
  const auto [first, is_new] = first_copies_.try_emplace({end.key(), peer.key()}, made + 1);
  if (is_new) made += cables;
  return first->second;
}

/// Whether the column has a port such as 1-1 or 2-1, which shows that 1-2 is no range either.
bool SheetPorts::has_slots(size_t end) {
  std::optional<bool>& known = has_slots_[end];
  if (known) return *known;
  bool found = false;
  for (EdgeRows row(file_, columns_); !found && row.next();) {
    const std::string port = port_in(row, columns_.ports[end]);
    const size_t dash = port.rfind('-');
    found = dash != kNowhere && dash > 0 && is_digit(port[dash - 1]) &&
            parse_integer(port.substr(dash + 1)) && ListedPorts(port).count() == 1;
  }
  return known.emplace(found);
}

void SheetPorts::check_lists(const EdgeRows& row, const std::array<ListedPorts, 2>& listed, Count cables) {
  for (const size_t end : {0, 1}) {
    const Count count = listed[end].count();
    if (count == 1 || count == cables) continue;
    const bool has_devices = count > 2 && ListedPorts(row.ends()[1 - end]).count() == count;
    const bool has_both = listed[1 - end].count() == count;
    if (!listed[end].is_sure() && (!(has_devices || has_both) || has_slots(end))) continue;
    const std::string_view cause =
        has_both ? "both ends have a range of ports" : "this row has several ports at one end";
    throw InputError(
        row->where(),
        fmt::format(
            "{}; give each cable a row{} (if these are single ports, write 1/2 for 1-2, or use --columns "
            "port_a=,port_b=)",
            has_devices ? "this row has a range of devices" : cause,
            has_both && !has_devices ? ", or their number in a column Qty" : ""));
  }
}

}  // namespace topofront
