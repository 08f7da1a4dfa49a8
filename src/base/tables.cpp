#include "parlor/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <sstream>

#include "base/csv.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/typed_file.h"

namespace parlor {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t max_title_rows = 20;
constexpr std::size_t max_cell_characters = 1000;

void at_line(std::string_view file, std::ptrdiff_t line, const std::function<void()>& read) {
  try {
    read();
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("{}:{}: {}", file, line, error.what()));
  }
}

const File& file_named(const Files& files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &File::name);
  if (file == files.end()) throw BadValue(fmt::format("{}: the file is missing", name));
  return *file;
}

std::string text_of(const File& file) {
  return boost::replace_all_copy(typed_text(file.name, file.text), "\u00a0", " ");
}

/// Turns a cell such as "Drop percent" into drop_percent.
std::string key_of(const std::string& cell) {
  std::string key = fold(cell);
  std::ranges::replace_if(key, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return key;
}

bool names_a_field(const Type& row, const std::string& cell) {
  const std::string key = key_of(cell);
  return std::ranges::any_of(row.fields, [&](const Field& field) { return key_of(field.name) == key; });
}

struct Sheet {
  std::vector<CsvRecord> records{};
  std::size_t header = 0;
};

/// Chooses the separator and the header row that give the most column names.
std::optional<Sheet> find_header(std::string_view text, const Type& row) {
  std::optional<Sheet> best;
  std::ptrdiff_t most = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<CsvRecord> records = split_csv(text, separator);
    for (std::size_t index = 0; index < records.size() && index <= max_title_rows; ++index) {
      const auto names = std::ranges::count_if(records[index].cells,
                                               [&](const std::string& cell) { return names_a_field(row, cell); });
      if (names > most) {
        most = names;
        best = {records, index};
      }
    }
  }
  return best;
}

std::size_t column_of(const Field& field, const Cells& header, const Type& row) {
  const std::string key = key_of(field.name);
  const auto count = std::ranges::count(header, key, key_of);
  if (count == 1) return std::ranges::find(header, key, key_of) - header.begin();
  if (count > 1) throw BadValue(fmt::format("there are {} columns called {}", count, field.name));

  Cells others = header;
  std::erase_if(others, [&](const std::string& cell) { return names_a_field(row, cell); });
  const std::optional<std::string> similar = nearest_name(field.name, others);
  if (!similar) throw BadValue(fmt::format("the column {} is missing", field.name));
  throw BadValue(fmt::format("there is no column {}; did you mean {}?", quote(*similar), field.name));
}

/// "1,000" and "1.000" mean different numbers in different countries, so both are refused.
std::int64_t whole_number(const std::string& cell) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  const std::array<std::string_view, 5> harmless{"", ".0", ",0", ".00", ",00"};
  if (error == std::errc() && std::ranges::count(harmless, std::string_view(end)) > 0) return number;
  throw BadValue("expected a whole number, in plain digits");
}

bool parse_bool(const std::string& cell) {
  const std::array<std::string_view, 6> words{"false", "true", "no", "yes", "0", "1"};
  const auto word = std::ranges::find(words, key_of(cell));
  if (word == words.end()) throw BadValue("expected true or false");
  return (word - words.begin()) % 2 == 1;
}

const std::string& choice(const Type& type, const std::string& cell) {
  const auto found = std::ranges::find(type.choices, key_of(cell), key_of);
  if (found == type.choices.end()) throw BadValue(fmt::format("expected one of {}", fmt::join(type.choices, ", ")));
  return *found;
}

Writer& write_cell(Writer& out, const Type& type, const std::string& cell) {
  if (type.kind == Type::Kind::optional && cell.empty()) return out.null();
  if (type.kind == Type::Kind::optional) return write_cell(out, type.parts.front(), cell);
  if (type.kind == Type::Kind::boolean) return out.boolean(parse_bool(cell));
  if (type.kind == Type::Kind::int32 || type.kind == Type::Kind::int64) return out.integer(whole_number(cell));
  if (type.kind == Type::Kind::choice) return out.text(choice(type, cell));
  if (type.kind != Type::Kind::text) throw std::logic_error("a cell cannot hold a field of this type");
  if (cell.empty() || !is_line(cell, max_cell_characters))
    throw BadValue("expected one line of text, of 1 to 1,000 characters");
  return out.text(cell);
}

const Type& held_by(const Type& type) { return type.kind == Type::Kind::optional ? type.parts.front() : type; }

std::string cell_at(const Cells& cells, std::size_t column) { return column < cells.size() ? cells[column] : ""; }

/// The tool Luban marks its rows of types and comments with "##" or "##type".
bool is_marked(const Cells& cells) { return cells.front().starts_with("##"); }

/// Type names look like "int", "Int32", "string?" or "int#ref=item".
bool is_type_name(const std::string& cell) {
  constexpr std::array<std::string_view, 16> names{"bool",   "boolean", "byte", "double", "enum",  "float",
                                                   "int",    "integer", "long", "number", "short", "str",
                                                   "string", "text",    "uint", "ulong"};
  const std::string key = key_of(cell);
  return std::ranges::count(names, key.substr(0, key.find_first_of("0123456789?#(["))) > 0;
}

/// Returns whether a row holds the types of the columns. An enum's type may have any name. A word such as "long" could
/// be ordinary text, so text columns alone are proof only if one says "string".
bool names_types(const Type& row, const std::vector<std::size_t>& columns, const Cells& cells) {
  bool is_certain = false;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const Type& type = held_by(row.fields[index].type);
    const std::string cell = cell_at(cells, columns[index]);
    if (type.kind == Type::Kind::choice) {
      if (std::ranges::count(type.choices, key_of(cell), key_of) > 0) return false;
    } else {
      if (!is_type_name(cell)) return false;
      is_certain = is_certain || type.kind != Type::Kind::text || key_of(cell) == "string";
    }
  }
  return is_certain;
}

/// A row may hold captions if it has a word wherever a number belongs.
std::string advice_for_captions(const Type& row, const std::vector<std::size_t>& columns, const Cells& cells) {
  bool has_numbers = false;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const Type::Kind kind = held_by(row.fields[index].type).kind;
    if (kind != Type::Kind::int32 && kind != Type::Kind::int64) continue;
    const std::string key = key_of(cell_at(cells, columns[index]));
    if (key.empty() || key.find_first_of("0123456789") <= 1) return "";
    has_numbers = true;
  }
  return has_numbers ? "; if this row holds captions or types, start its first cell with ## to have it skipped" : "";
}

/// A row that is short of cells may have been typed with another kind of comma.
std::string advice_for(const Type& type, const std::string& cell, const Cells& cells, std::size_t columns) {
  const std::string lookalike = cells.size() < columns ? lookalike_in(fmt::to_string(fmt::join(cells, ""))) : "";
  return lookalike.empty() ? did_you_mean(cell, held_by(type).choices) : lookalike;
}

Data row_of(const Type& row, const std::vector<std::size_t>& columns, const Cells& cells) {
  std::string encoded;
  Writer out(encoded);
  if (row.packed) {
    out.list(columns.size());
  } else {
    out.map(columns.size());
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const Field& field = row.fields[index];
    const std::string cell = cell_at(cells, columns[index]);
    try {
      if (!row.packed) out.text(field.name);
      write_cell(out, field.type, cell);
    } catch (const BadValue& error) {
      throw BadValue(
          fmt::format("{}: {}, not {}{}{}", field.name, error.what(), cell.empty() ? "an empty cell" : quote(cell),
                      advice_for(field.type, cell, cells, columns.size()), advice_for_captions(row, columns, cells)));
    }
  }
  return Data(std::move(encoded));
}

}  // namespace

void read_lines(const Files& files, std::string_view name, const std::function<void(std::string)>& take) {
  std::istringstream lines(text_of(file_named(files, name)));
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    boost::trim_right_if(line, boost::is_any_of(" \t"));
    if (!line.empty()) at_line(name, number, [&] { take(line); });
  }
}

void detail::read_rows(const Files& files, std::string_view name, const Type& row, std::size_t max_rows,
                       const std::function<void(Node)>& take) {
  const File& file = file_named(files, name);
  const std::string text = text_of(file);
  const std::optional<Sheet> sheet = find_header(text, row);
  if (!sheet) {
    Cells names;
    for (const Field& field : row.fields) names.push_back(field.name);
    throw BadValue(fmt::format("{}:1: expected a header such as {}{}", name, fmt::join(names, ","),
                               lookalike_in(line_of(text, 1))));
  }

  const CsvRecord& header = sheet->records[sheet->header];
  std::vector<std::size_t> columns;
  at_line(name, header.line, [&] {
    if (header.unclosed) throw BadValue("a quote is never closed");
    for (const Field& field : row.fields) columns.push_back(column_of(field, header.cells, row));
  });

  std::size_t rows = 0;
  for (const CsvRecord& record : sheet->records) {
    const Cells& cells = record.cells;
    at_line(name, record.line, [&] {
      if (record.unclosed) throw BadValue("a quote is never closed");
      if (record.line == header.line) return;
      if (!file.is_of_format_5 && (is_marked(cells) || (rows == 0 && names_types(row, columns, cells)))) return;
      if (record.line < header.line) {
        // A title is skipped, but a data row that was sorted to the top must not be skipped.
        if (cells.size() <= 2 || cells.size() + 2 <= header.cells.size()) return;
        throw BadValue("this looks like a row, and is above the header" + advice_for_captions(row, columns, cells));
      }
      if (++rows > max_rows) throw BadValue(fmt::format("too many rows; the most is {}", max_rows));
      if (cells.size() > header.cells.size())
        throw BadValue("this row has more cells than the header; put quotes around a cell that holds the separator");
      take(row_of(row, columns, cells).node());
    });
  }
  if (rows == 0) throw BadValue(fmt::format("{}:{}: there is no row below the header", name, header.line));
}

}  // namespace parlor
