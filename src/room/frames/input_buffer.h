#pragma once

#include "parlor/frames.h"
#include "room/frames/requests.h"

namespace parlor::room {

/// The inputs that wait for a frame. Each seat has its own rate, queue and share of a frame, so no seat can delay
/// another's inputs.
class InputBuffer {
 public:
  explicit InputBuffer(int seats);

  Verdict add(Seat seat, TimedInput input, Millis now);
  /// Removes the inputs of that frame, and returns them by seat.
  std::vector<FrameInput> take(std::int64_t frame);
  /// Undoes the last take().
  void put_back(std::vector<FrameInput> taken);
  void forget(Seat seat);

 private:
  struct Queue {
    std::vector<TimedInput> inputs;
    std::int64_t bytes = 0;
    std::int64_t paid_off_at = 0;  // This is a time, counted in the bytes that the rate allows.
  };

  std::vector<Queue> queues_;
  std::int64_t share_;  // One seat has so many bytes of a frame.
};

}  // namespace parlor::room
