#include <gtest/gtest.h>

#include "net/udp/back_off.h"
#include "net/udp/cipher.h"

namespace parlor::test::udp_test {
namespace {

class ReplayWindow : public testing::Test {
 protected:
  ReplayWindow() {
    for (std::string& datagram : datagrams_) {
      datagram.resize(64);
      datagram.resize(sender_.seal("payload", datagram));
    }
  }

  bool accepts(std::size_t number) {
    std::array<char, net::Cipher::max_payload_bytes> buffer{};
    const std::string& datagram = datagrams_.at(number - 1);
    return !receiver.is_replay(datagram) && receiver.open(datagram, buffer) == "payload";
  }

  net::Cipher receiver{7, {2}, {1}};

 private:
  net::Cipher sender_{7, {1}, {2}};
  std::array<std::string, 1000> datagrams_;
};

TEST_F(ReplayWindow, TakesEachNumberOnceInAnyOrder) {
  for (const int number : {3, 1, 70, 2, 69}) EXPECT_TRUE(accepts(number)) << number;
  for (const int number : {1, 2, 3, 69, 70}) EXPECT_FALSE(accepts(number)) << number;
  EXPECT_EQ(receiver.newest(), 70U);
  EXPECT_EQ(receiver.opened(), 5U);
}

TEST_F(ReplayWindow, ReachesBack255Numbers) {
  EXPECT_TRUE(accepts(1));
  EXPECT_TRUE(accepts(1000));
  EXPECT_FALSE(accepts(744));
  EXPECT_TRUE(accepts(745));
  EXPECT_FALSE(accepts(745));
}

TEST(Cipher, AnEndDoesNotOpenItsOwnDatagram) {
  net::Cipher end(7, {1}, {2});
  std::string datagram(64, '\0');
  datagram.resize(end.seal("payload", datagram));
  std::array<char, net::Cipher::max_payload_bytes> buffer{};
  EXPECT_EQ(end.open(datagram, buffer), std::nullopt);
}

class BackOff : public testing::Test {
 protected:
  /// Reports 100 more datagrams, and returns how many of the next 100 may be sent.
  int allowed_after_loss(int percent, Millis idle_ms = 0) {
    back_off_.note_report(newest_ += 100, received_ += 100 - percent);
    int allowed = 0;
    for (int chance = 0; chance < 100; ++chance) allowed += back_off_.allows_send(idle_ms) ? 1 : 0;
    return allowed;
  }

 private:
  net::BackOff back_off_;
  std::int64_t newest_ = 0;
  std::int64_t received_ = 0;
};

TEST_F(BackOff, HalvesTheRateUnderHighLossAndDoublesItUnderLow) {
  for (const auto& [loss, allowed] :
       {std::pair(5, 100), {25, 100}, {30, 50}, {30, 25}, {90, 25}, {15, 25}, {5, 50}, {0, 100}, {0, 100}}) {
    EXPECT_EQ(allowed_after_loss(loss), allowed) << loss;
  }
}

TEST_F(BackOff, LeavesNoLongGap) { EXPECT_EQ(allowed_after_loss(90, 100), 100); }

}  // namespace
}  // namespace parlor::test::udp_test
