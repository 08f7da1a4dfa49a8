#pragma once

#include <string>
#include <string_view>

namespace parlor::script {

/// What the sandbox leaves out is nil, because libraries test for such names. If an error is about one of them, this
/// returns a clause that says why it is missing. Otherwise it returns "".
std::string advice_on_forbidden_name(std::string_view error_text);

}  // namespace parlor::script
