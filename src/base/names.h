#pragma once

#include <array>
#include <string>
#include <string_view>

namespace parlor {

/// Two names could be taken for each other if they share a key. That is so if they look alike by Unicode's rules
/// (UTS 39), whatever their letter case, width, spacing and invisible characters.
///
/// One key cannot say this, as "lan" looks like "Ian" and is "Lan" in another case, while those two are different
/// names. A key is 24 ASCII characters, and a first key never equals a second, so both can be kept in one column.
std::array<std::string, 2> name_keys(std::string_view name);

}  // namespace parlor
