// The tutorial defines only the two greetings. The rest is Parlor's own, and docs/dialects/arpg.md describes it.
#pragma once

#include <fmt/format.h>

#include "frontends/dialects/arpg/frames.h"

namespace parlor::dialects::arpg {

inline constexpr Code client_greeting{19, 89};
inline constexpr Code server_greeting{20, 15};

namespace request {
inline constexpr Code sign_up{1, 1};
inline constexpr Code log_in{1, 2};
inline constexpr Code characters{1, 3};
inline constexpr Code create{1, 4};
inline constexpr Code choose{1, 5};
inline constexpr Code leave{1, 6};

inline constexpr Code walk{2, 1};
inline constexpr Code cast{2, 2};
inline constexpr Code chat{2, 3};
inline constexpr Code map{2, 4};
inline constexpr Code skills{2, 5};

inline constexpr Code wares{3, 1};
inline constexpr Code buy{3, 2};
inline constexpr Code sell{3, 3};
inline constexpr Code bag{3, 4};
inline constexpr Code equip{3, 5};
}  // namespace request

/// Returns the code for one page of the list that a request asks for.
constexpr Code page_of(Code list) { return {list.module, list.type + 100}; }

namespace news {
inline constexpr Code left{1, 201};
inline constexpr Code goodbye{1, 202};
inline constexpr Code status{2, 201};
inline constexpr Code appear{2, 202};
inline constexpr Code change{2, 203};
inline constexpr Code vanish{2, 204};
inline constexpr Code deed{2, 205};
inline constexpr Code kill{2, 206};
inline constexpr Code chat{2, 207};
inline constexpr Code guest{2, 208};
}  // namespace news

/// This goes between the fields of a text. No name and no line of chat can contain it.
inline constexpr char separator = '\n';

template <class... Fields>
std::string text_of(const Fields&... fields) {
  std::string text;
  (fmt::format_to(std::back_inserter(text), "{}{}", fields, separator), ...);
  text.pop_back();
  return text;
}

/// A text that is too long loses its end, so a name goes last.
template <class... Fields>
void put(std::string& out, Code code, const Fields&... fields) {
  put_frame(out, code, text_of(fields...));
}

}  // namespace parlor::dialects::arpg
