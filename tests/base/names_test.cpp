#include "base/names.h"

#include <gtest/gtest.h>

#include <vector>

#include "base/text.h"

namespace parlor::test {
namespace {

bool are_alike(std::string_view one, std::string_view other) {
  return name_keys(one)[0] == name_keys(other)[0] || name_keys(one)[1] == name_keys(other)[1];
}

TEST(Names, SpacingCaseWidthAndInvisibleCharactersMakeNoNewName) {
  for (const char* name : {"Wren Oak \u200b", "Wren  Oak", "wren oak", "WREN OAK", "\u3164Wren\u00a0Oak\u2800",
                           "Wren\u2800Oak", "Wren\u3164Oak", "Wren \u200d Oak", "Wr\u00aden Oak\ufe0f",
                           "Wren Oak\ufff9", "Ｗｒｅｎ\u3000Ｏａｋ", "𝐖𝐫𝐞𝐧 𝐎𝐚𝐤"}) {
    EXPECT_TRUE(are_alike("Wren Oak", name)) << name;
  }
  EXPECT_TRUE(are_alike("Нина Ли", "нина  ли"));
  EXPECT_TRUE(are_alike("Zoë", "Zoe\u200d\u0308"));
}

TEST(Names, LookAlikesMakeNoNewNameInEitherCase) {
  const std::vector<std::pair<const char*, const char*>> pairs{
      {"Wren Oak", "Wr\u0435n \u041e\u0430k"},
      {"Wren Oak", "wr\u0435n \u03bf\u0430k"},
      {"Wren Oak", "WR\u0395\u039d \u039f\u0391\u039a"},
      {"Wren Oak", "Wren 0ak"},
      {"Helen", "\u041delen"},
      {"Helen", "\u041d\u0415L\u0415\u039d"},
      {"Helen", "HeIen"},
      {"Tim", "\u0422\u0406\u041c"},
      {"Vera", "\u03bdera"},
      {"Jack", "Ja\u03f2k"},
      {"Ian", "lan"},
      {"Ian", "ian"},
      {"Amy", "Arny"},
      {"علی", "علي"},
      {"力", "カ"},
  };
  for (const auto& [name, imitation] : pairs) EXPECT_TRUE(are_alike(name, imitation)) << name << ", " << imitation;
}

TEST(Names, RealNamesAreValidAndStayApart) {
  const std::vector<const char*> names{
      "Ian",  "Lan",  "Li Na",      "Lina",       "Rene",       "René",   "Dũng",         "Dung",
      "王伟", "王玮", "王偉",       "李娜",       "Иван",       "Иванна", "Ілля",         "Алла",
      "Анна", "Нина", "Инна",       "Νίκος",      "김민준",     "김민서", "علی\u200cرضا", "علی\u200cاکبر",
      "سارا", "ساره", "👩\u200d💻", "👩\u200d🚀", "👨\u200d💻", "👍",     "👍🏽",         "👍🏿",
      "🇩🇪",   "🇪🇩",   "🇮🇷",         "🇱🇷",         "❤\ufe0f"};
  for (const char* name : names) {
    EXPECT_TRUE(is_label(name, 32)) << name;
    for (const char* other : names) EXPECT_EQ(are_alike(name, other), name == other) << name << ", " << other;
  }
}

TEST(Names, ABlankIsNoName) {
  for (const char* blank : {"\u2800", "\u3164", "\uffa0", "\u2800 \u200b", "\U0001d159", "\ufff9"})
    EXPECT_FALSE(is_label(blank, 32)) << blank;
}

// Keys are stored, so a change to them needs a migration.
TEST(Names, KeysAreStable) {
  EXPECT_EQ(name_keys("Wren Oak"), (std::array{digest("shape wren oak"), digest("letter WREN OAK")}));
}

}  // namespace
}  // namespace parlor::test
