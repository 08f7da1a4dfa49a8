#include <gtest/gtest.h>

#include <boost/algorithm/hex.hpp>

#include "frontends/dialects/unet/signals.h"
#include "support/json.h"
#include "support/jsonl.h"

namespace parlor::dialects::unet {
namespace {

TEST(UnetCodec, TheGoldenFramesAreReadRelayedAndWrittenUnchanged) {
  const auto vectors = test::read_jsonl("tests/dialects/vectors/unet.jsonl");
  EXPECT_EQ(vectors.size(), 33U);
  for (const test::Json& vector : vectors) {
    SCOPED_TRACE(test::text_of(vector.at("name")));
    const std::string bytes = boost::algorithm::unhex(test::text_of(vector.at("hex")));
    const test::Json& fields = vector.at("fields");
    const Message message{fields.at("id").to_number<Id>(), test::text_of(fields.at("body"))};
    for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(frame_size(bytes.substr(0, size)));
    EXPECT_EQ(frame_size(bytes + bytes), bytes.size());
    EXPECT_EQ(decode_frame(bytes), message);
    EXPECT_EQ(encode_frame(from_signal(to_signal(message, 1).node(), 1)), bytes);
  }
}

TEST(UnetCodec, AnImpossibleLengthIsRefusedFromItsFourBytes) {
  for (const char* length : {"00000000", "01000000", "01000100", "ffffffff"}) {
    EXPECT_THROW(frame_size(boost::algorithm::unhex(std::string(length))), BadValue) << length;
  }
}

TEST(UnetCodec, TextThatOutgrowsAFrameWhenEscapedIsRefused) {
  const Data signal = test::data_of({{"str", std::string(max_length / 2, '"')}});
  EXPECT_THROW(from_signal(signal.node(), 1), BadValue);
}

}  // namespace
}  // namespace parlor::dialects::unet
