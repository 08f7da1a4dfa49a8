#include "journal/frame_pages.h"

#include "store/sealed.h"
#include "store/tables/frames.h"

namespace parlor::journal {

/// A game that does not run the clients' rules has their options as one of its own.
FrameMatchStart match_start_of(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  const std::optional<Node> options =
      state.rules()->is_judge() ? data.options.node() : data.options.node().find("options");
  return {data.frames->seed, data.seats, state.teams(), state.tick_rate(), options ? Data(*options) : Data()};
}

FramePage read_frame_page(store::Sql& sql, std::string_view match, std::int64_t first, std::int64_t last) {
  constexpr std::size_t max_page_frames = 1000;
  constexpr std::size_t max_page_bytes = 48 << 10;  // A page, with the frame that fills it, has to fit a reply as JSON.
  constexpr std::int64_t frames_in_query = 126;     // Frames may be large, so few are read that the page cannot take.

  FramePage page;
  std::size_t bytes = 0;
  for (std::int64_t next = first; next <= last;) {
    const std::int64_t wanted = std::min(frames_in_query - 1, last - next) + 1;
    const std::vector<std::string> rows = store::load_match_frames(sql, match, next, next + (wanted - 1));
    for (const std::string& sealed : rows) {
      if (page.frames.size() == max_page_frames || bytes >= max_page_bytes) {
        page.next = next;
        return page;
      }
      bytes += page.frames.emplace_back(store::unseal(sealed)).size();
      ++next;
    }
    if (std::ssize(rows) < wanted) break;
  }
  return page;
}

std::optional<FrameMatchStart> read_match_start(store::Sql& sql, std::string_view match) {
  const std::vector<std::string> rows = store::load_match_frames(sql, match, 0, 0);
  return rows.empty() ? std::nullopt : std::optional(decode<FrameMatchStart>(store::unseal(rows.front())));
}

}  // namespace parlor::journal
