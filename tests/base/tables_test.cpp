#include "parlor/tables.h"

#include <gtest/gtest.h>

#include "base/json.h"

namespace parlor::test::tables_test {
namespace {

enum class Size { small, very_large };
PARLOR_ENUM(Size, small, very_large)

struct Pet {
  std::string name;
  Size size = Size::small;
  int top_speed = 0;
  bool tame = false;
  std::optional<int> age;
};
PARLOR_FIELDS(Pet, name, size, top_speed, tame, age)

struct Word {
  std::string word;
};
PARLOR_FIELDS(Word, word)

const std::string header = "name,size,top_speed,tame,age\n";

/// The rows as JSON, or the complaint.
std::string read(const std::string& text) {
  const auto vet = [](const Pet& pet, const std::vector<Pet>& above) {
    if (!above.empty() && above.back().name == pet.name) throw BadValue("twice");
  };
  try {
    return to_json(encode(read_table<Pet>({{"pets.csv", text}}, "pets.csv", 3, vet)).node());
  } catch (const BadValue& error) {
    return error.what();
  }
}

/// As Excel's "Unicode Text" is.
std::string as_utf16(std::u16string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  return bytes;
}

TEST(Tables, ReadTheSameHoweverTheyWereSaved) {
  for (const std::string& text : std::vector<std::string>{
           header + "猫,small,-3,true,2\nRex,very_large,1000,false,\n",
           "\xef\xbb\xbfname,size,top_speed,tame,age\r\n猫,small,-3,true,2\r\nRex,very_large,1000,false",
           "name,size,top_speed,tame,age\r猫,small,-3,true,2\rRex,very_large,1000,false,\r",
           "sep=;\nname;size;top_speed;tame;age\n猫;small;-3,00;yes;2\n;;;;\nRex;very_large;1000;no;\n",
           "name\tsize\ttop_speed\ttame\tage\n猫\tsmall\t-3\t1\t2.0\nRex\tvery_large\t1000\t0\t\n",
           "sep=|\nname|size|top_speed|tame|age\n猫|small|-3|yes|2\nRex|very_large|1000|no|\n",
           as_utf16(u"name\tsize\ttop_speed\ttame\tage\r\n猫\tsmall\t-3\t1\t2\r\nRex\tvery_large\t1000\t0\t\r\n"),
           "NAME, Size ,Top Speed,TAME,Age\n 猫\u00a0,SMALL,-3,TRUE,2\nRex,Very large,1000,FALSE,\n",
           "\"Pets, by name\",,,,\nName,\n\n" + header + "\n猫,small,-3,true,2\n,,,,\nRex,very_large,1000,false,\n\n",
           header + "\"猫\",\"small\",\"-3\",\"true\",\"2\"\n\"Rex\", \"very_large\",1000,false,\"\"\n",
           ",age,notes,tame,top_speed,size,name,\n,2,\"a,\nb\",true,-3,small,猫,\n,,,false,1000,very_large,Rex,\n",
           header + "\"猫\" ,\" small \",\" -3\u00a0\",\"true \",2\nRex,very\u00a0large,1000,false,\" \"\n",
           header + "string,Size,Int32,bool,int?\n猫,small,-3,true,2\nRex,very_large,1000,false,\n",
           "string,enum,int,bool,int\n" + header +
               "##名称,大小,速度,驯服,年龄\n猫,small,-3,1,2\nRex,very_large,1000,0,\n",
           "##,名称,大小,速度,驯服,年龄\n##var," + header +
               "##type,string,Size,int,bool,int?\n##group,c,s\n"
               ",猫,small,-3,1,2\n##,Tom,small,1,1,1,retired\n,Rex,very_large,1000,0,\n",
       }) {
    EXPECT_EQ(read(text), R"([{"name":"猫","size":"small","top_speed":-3,"tame":true,"age":2},)"
                          R"({"name":"Rex","size":"very_large","top_speed":1000,"tame":false,"age":null}])")
        << text;
  }
}

TEST(Tables, QuotesKeepSeparatorsAndQuotes) {
  EXPECT_TRUE(read(header + R"("a, ""b""; c",small,1,1)").starts_with(R"([{"name":"a, \"b\"; c",)"));
  EXPECT_TRUE(read(header + R"(6" nail,small,1,1)").starts_with(R"([{"name":"6\" nail",)"));
}

// Stored matches are replayed with their tables, which must read as they did then.
TEST(Tables, ATextLosesTheSpacesAroundIt) {
  EXPECT_TRUE(read(header + " \" Rex\u00a0II\u00a0\" ,small,1,1").starts_with(R"([{"name":"Rex II",)"));
}

TEST(Tables, ARowThatCouldBeDataIsNotTakenForTypes) {
  EXPECT_TRUE(read(header + "string,small,1,1").starts_with(R"([{"name":"string",)"));
  EXPECT_EQ(read_table<Word>({{"words.csv", "word\nlong\nshort"}}, "words.csv", 2, [](auto&, auto&) {}).size(), 2);
  EXPECT_EQ(read_table<Word>({{"words.csv", "word\nstring\nlong"}}, "words.csv", 2, [](auto&, auto&) {}).size(), 1);
}

TEST(Tables, AWrongOneIsRefusedWithFileLineAndCause) {
  const std::string row = "Rex,small,1,true,\n";
  const std::string not_utf8 = "this is not UTF-8 text; save the file with the encoding UTF-8";
  const std::string captions = "名称,大小,速度,驯服,年龄\n";
  const std::string mark_it = "; if this row holds captions or types, start its first cell with ## to have it skipped";
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"", "1: expected a header such as name,size,top_speed,tame,age"},
           {header, "1: there is no row below the header"},
           {"\nname,size,top_sped,tame,age\n" + row, R"(2: there is no column "top_sped"; did you mean top_speed?)"},
           {"name,size,top_speed,age,notes\n" + row, "1: the column tame is missing"},
           {"name,size,top_speed,tame,age,Age\n" + row, "1: there are 2 columns called age"},
           {row + header + row, "1: this looks like a row, and is above the header"},
           {captions + header + row, "1: this looks like a row, and is above the header" + mark_it},
           {header + captions + row, R"(2: size: expected one of small, very_large, not "大小")" + mark_it},
           {header + "string,Size,int,bool,int\n", "1: there is no row below the header"},
           {as_utf16(u"name\n\xd83c,"), "2: this is not UTF-16LE text; save the file with the encoding UTF-8"},
           {header + "\r\n\r\nRex,big,1,true", R"(4: size: expected one of small, very_large, not "big")"},
           {header + "Rex,smal,1,true",
            R"(2: size: expected one of small, very_large, not "smal"; did you mean small?)"},
           {header + "Rex,small,1，true", R"(2: top_speed: expected a whole number, in plain digits, not "1，true"; )"
                                          "this line has ， where , may be meant"},
           {"name，size\n",
            "1: expected a header such as name,size,top_speed,tame,age; this line has ， where , may be meant"},
           {header + "Rex,small,1.000,true", R"(2: top_speed: expected a whole number, in plain digits, not "1.000")"},
           {header + "Rex,small,,true", "2: top_speed: expected a whole number, in plain digits, not an empty cell"},
           {header + "Rex,small,3000000000,1", "2: top_speed: expected a number from -2147483648 to 2147483647"},
           {header + "Rex,small,1,maybe", R"(2: tame: expected true or false, not "maybe")"},
           {header + "\"R\nx\",small,1,1",
            R"(2: name: expected one line of text, of 1 to 1,000 characters, not "R\x0ax")"},
           {header + "Rex,small,1,000,1,2",
            "2: this row has more cells than the header; put quotes around a cell that holds the separator"},
           {header + row + "\"Tom,small,1,1\n" + row, "3: a quote is never closed"},
           {header + row + row, "3: twice"},
           {header + "a" + row + "b" + row + "c" + row + row, "5: too many rows; the most is 3"},
           {header + "\xc3\xa8,small,1,1\n\xe8,small,1,1", "3: " + not_utf8},
           {std::string("n\0a\0m\0e\0", 8), "1: " + not_utf8},
       }) {
    EXPECT_EQ(read(text), "pets.csv:" + complaint);
  }
}

}  // namespace
}  // namespace parlor::test::tables_test
