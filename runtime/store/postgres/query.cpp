#include "runtime/store/postgres/query.h"

#include <bit>
#include <boost/endian/conversion.hpp>

namespace sluice::runtime::store {
namespace {

constexpr Time postgres_epoch = std::chrono::sys_days(std::chrono::year(2000) / 1 / 1);

template <typename Number>
void append_big_endian(std::string& out, Number value) {
    value = boost::endian::native_to_big(value);
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename Element>
void append_array(std::string& out, const std::vector<Element>& values) {
    append_array_head(out, static_cast<unsigned>(sql_type<Element>), values.size());
    for (const Element& value : values) append_sized(out, [&] { append(out, value); });
}

}  // namespace

void append(std::string& out, bool value) { out += static_cast<char>(value); }
void append(std::string& out, std::int32_t value) { append_big_endian(out, value); }
void append(std::string& out, std::int64_t value) { append_big_endian(out, value); }
void append(std::string& out, double value) { append_big_endian(out, std::bit_cast<std::int64_t>(value)); }
void append(std::string& out, Time value) { append(out, std::int64_t{(value - postgres_epoch).count() * 1000}); }
void append(std::string& out, const std::vector<int>& values) { append_array(out, values); }
void append(std::string& out, const std::vector<std::string>& values) { append_array(out, values); }

void append_array_head(std::string& out, unsigned element_type, std::size_t count) {
    // Dimensions, flags, element type, length, lower bound.
    for (const unsigned field : {1U, 0U, element_type, static_cast<unsigned>(count), 1U}) append_big_endian(out, field);
}

std::int64_t Cell::number() const {
    const std::string_view bytes = view();
    std::uint64_t bits = !bytes.empty() && (bytes.front() & 0x80) != 0 ? ~0ULL : 0;
    for (const char byte : bytes) bits = bits << 8U | static_cast<unsigned char>(byte);
    return static_cast<std::int64_t>(bits);
}

void Cell::read(double& into) const { into = std::bit_cast<double>(number()); }

void Cell::read(Time& into) const {
    into = postgres_epoch + std::chrono::floor<Duration>(std::chrono::microseconds(number()));
}

void Cell::read(std::vector<int>& into) const {
    constexpr std::size_t head = 20;
    into.clear();
    for (std::size_t at = head; at + 8 <= view().size(); at += 8)
        into.push_back(Cell(view().substr(at + 4, 4)).as<int>());
}

void Cell::read(std::vector<std::string>& into) const {
    constexpr std::size_t head = 20;
    into.clear();
    for (std::size_t at = head; at < view().size(); at += 4 + into.back().size())
        into.emplace_back(view().substr(at + 4, Cell(view().substr(at, 4)).as<int>()));
}

}  // namespace sluice::runtime::store
