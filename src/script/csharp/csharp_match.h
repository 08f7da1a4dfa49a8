#pragma once

#include "parlor/rules.h"
#include "script/csharp/outline.h"

namespace parlor::script::csharp {

/// A match whose state lives in .NET between snapshots.
class CSharpMatch final : public Match {
 public:
  /// What save() returns. It is a list, so that no other language's rules take it for theirs.
  struct Saved {
    static constexpr bool packed = true;
    int seats = 0;
    Data state;  // This is a byte string that only C# reads.
  };

  /// `handle` is the result of the operation `start` or `restore`.
  CSharpMatch(const Outline& outline, int seats, const Data& handle)
      : outline_(outline), seats_(seats), match_(handle) {}

  Verdict check(Seat seat, Node command, const Seating& seating) const override;
  void apply(Seat seat, Node command, Step& step) override;
  void on_timer(TimerId id, Step& step) override;
  void on_seat(Seat seat, SeatChange change, Step& step) override;
  Data view(Viewer viewer, const Seating& seating) const override;
  void views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const override;
  Data save() const override;

  bool awaits(Seat seat, const Seating& seating) const override;
  bool on_clock(Seat seat, Step& step) override;

  void steer(Seat seat, Node control, Step& step) override;
  void tick(Step& step) override;
  void on_resume(Step& step) override;

  void enter(Seat seat, const std::string& name, Node character, Step& step) override;
  Data character(Seat seat) const override;
  void show(UntypedScene& scene) const override;

  /// Throws SteerFailed if the rules fail on an input.
  void run_frame(const InputFrame& frame, Step& step) override;
  std::string frame_snapshot() const override;

 private:
  const Outline& outline_;
  int seats_;
  Handle match_;
};
PARLOR_FIELDS(CSharpMatch::Saved, seats, state)

}  // namespace parlor::script::csharp
