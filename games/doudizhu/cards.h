// Cards, and sets of cards. A set leaves the suits out, since suits never matter.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace parlor::doudizhu {

using Card = int;  // There are four of each rank from 3 up to 2, and then the two jokers.
using Cards = std::vector<Card>;
using Rank = int;  // This is a position in rank_letters.

inline constexpr std::string_view rank_letters = "3456789TJQKA2BR";
inline constexpr Rank ace = 11;
inline constexpr Rank two = 12;
inline constexpr Rank small_joker = 13;
inline constexpr Rank big_joker = 14;
inline constexpr int deck_size = 54;
inline constexpr int max_hand_size = 20;

constexpr Rank rank_of(Card card) { return card == deck_size - 1 ? big_joker : card / 4; }

/// Holds the number of cards of each rank, in four bits for each rank. No count may be above 7.
class Ranks {
 public:
  constexpr Ranks() = default;
  /// Returns `length` consecutive ranks, with `width` cards of each.
  static constexpr Ranks run(Rank lowest, int length, int width) {
    return Ranks((ones >> 4 * (big_joker + 1 - length) << 4 * lowest) * width);
  }
  static constexpr Ranks of(Rank rank, int count = 1) { return run(rank, 1, count); }
  static constexpr Ranks jokers() { return run(small_joker, 2, 1); }
  static constexpr Ranks deck() { return run(0, two + 1, 4) + jokers(); }

  constexpr int operator[](Rank rank) const { return static_cast<int>(bits_ >> 4 * rank & 15); }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const {
    return static_cast<int>(((bits_ + (bits_ >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
  }
  constexpr Rank lowest() const { return std::countr_zero(bits_) / 4; }  // This is above big_joker for an empty set.
  constexpr bool contains(Ranks part) const { return (((bits_ | eights) - part.bits_) & eights) == eights; }
  constexpr std::uint64_t bits() const { return bits_; }

  constexpr Ranks operator+(Ranks more) const { return Ranks(bits_ + more.bits_); }
  constexpr Ranks operator-(Ranks part) const { return Ranks(bits_ - part.bits_); }
  constexpr Ranks& operator+=(Ranks more) { return *this = *this + more; }
  constexpr Ranks& operator-=(Ranks part) { return *this = *this - part; }
  bool operator==(const Ranks&) const = default;

 private:
  static constexpr std::uint64_t ones = 0x0111111111111111;
  static constexpr std::uint64_t eights = 8 * ones;

  constexpr explicit Ranks(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_ = 0;
};

Ranks ranks_of(std::span<const Card> cards);

/// Returns the cards of `hand` that make up `wanted`.
Cards pick(const Cards& hand, Ranks wanted);

/// The letters may be in any order. Throws BadValue if they could not be a hand.
Ranks parse_ranks(std::string_view letters);

/// The lowest rank comes first.
std::string letters_of(Ranks ranks);

}  // namespace parlor::doudizhu
