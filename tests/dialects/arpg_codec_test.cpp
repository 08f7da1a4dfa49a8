#include <gtest/gtest.h>

#include <boost/algorithm/hex.hpp>

#include "base/text.h"
#include "frontends/dialects/arpg/frames.h"
#include "parlor/data.h"
#include "support/json.h"
#include "support/jsonl.h"

namespace parlor::dialects::arpg {
namespace {

using boost::algorithm::unhex;
using test::text_of;

TEST(ArpgCodec, ReadsAndWritesTheGoldenFrames) {
  const std::vector<test::Json> vectors = test::read_jsonl("tests/dialects/vectors/arpg.jsonl");
  ASSERT_EQ(vectors.size(), 27);
  for (const test::Json& vector : vectors) {
    SCOPED_TRACE(text_of(vector.at("name")));
    const test::Json& fields = vector.at("fields");
    const std::string frame = unhex(text_of(vector.at("hex")));
    const Code code{fields.at("module_type").to_number<int>(), fields.at("message_type").to_number<int>()};
    const std::string text = text_of(fields.at("message"));

    for (std::size_t size = 0; size < frame.size(); ++size)
      ASSERT_EQ(frame_size(std::string_view(frame).substr(0, size)), std::nullopt);
    EXPECT_EQ(frame_size(frame + frame), frame.size());
    EXPECT_EQ(decode(frame).code, code);
    EXPECT_EQ(decode(frame).text, text);

    std::string written;
    put_frame(written, code, text);
    if (text.size() <= 127) {
      EXPECT_EQ(written, frame);
    } else {
      const std::string_view cut = decode(written).text;
      EXPECT_EQ(frame_size(written), written.size());
      EXPECT_TRUE(text.starts_with(cut) && is_utf8(cut) && cut.size() <= max_text && cut.size() > max_text - 4);
    }
  }
}

TEST(ArpgCodec, RefusesAWrongHeadBeforeItsTextComes) {
  for (const std::string head : {
           "0c000000010000000200000000",          // a length that is too short
           "0f000000010000000200000001",          // too long
           "ffffffff010000000200000000",          // negative
           "0e0001000100000002000000818004",      // a text of 64 KiB and one byte
           "0c0000000100000002000000ffffffff0f",  // a count of -1
           "0d00000001000000020000008080808080",  // a count without end
       }) {
    EXPECT_THROW(frame_size(unhex(head)), BadValue) << head;
  }
  EXPECT_EQ(frame_size(unhex(std::string("0d0001000100000002000000808004"))), std::nullopt);
}

}  // namespace
}  // namespace parlor::dialects::arpg
