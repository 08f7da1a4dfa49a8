#include "room/frames/input_buffer.h"

#include "protocol/refusals.h"

namespace parlor::room {
namespace {

constexpr std::int64_t input_bytes_per_ms = 8;
constexpr std::int64_t input_burst_bytes = 32 << 10;
constexpr std::int64_t max_frame_bytes = 48 << 10;
constexpr std::int64_t max_share_bytes = 4 << 10;
constexpr std::int64_t input_overhead_bytes = 16;

std::int64_t weight_of(const TimedInput& input) { return std::ssize(input.data.encoded()) + input_overhead_bytes; }

}  // namespace

InputBuffer::InputBuffer(int seats) : queues_(seats), share_(std::min(max_frame_bytes / seats, max_share_bytes)) {}

Verdict InputBuffer::add(Seat seat, TimedInput input, Millis now) {
  const std::int64_t weight = weight_of(input);
  if (weight > share_) {
    return bad_argument("with so many seats, an input has at most " + std::to_string(share_ - input_overhead_bytes) +
                        " bytes");
  }
  Queue& queue = queues_[seat];
  const std::int64_t paid_off_at = std::max(queue.paid_off_at, now * input_bytes_per_ms) + weight;
  if (paid_off_at - now * input_bytes_per_ms > input_burst_bytes || queue.bytes + weight > input_burst_bytes)
    return Refusal{"throttled", "you are sending too many inputs, so this one is dropped"};
  queue.paid_off_at = paid_off_at;
  queue.bytes += weight;
  queue.inputs.push_back(std::move(input));
  return {};
}

std::vector<FrameInput> InputBuffer::take(std::int64_t frame) {
  std::vector<FrameInput> taken;
  for (Seat seat = 0; seat < std::ssize(queues_); ++seat) {
    Queue& queue = queues_[seat];
    std::int64_t bytes = 0;
    auto next = queue.inputs.begin();
    for (; next != queue.inputs.end() && next->frame <= frame && bytes + weight_of(*next) <= share_; ++next) {
      bytes += weight_of(*next);
      if (taken.empty()) taken.reserve(queues_.size() - seat);
      taken.push_back({seat, std::move(next->data)});
    }
    queue.inputs.erase(queue.inputs.begin(), next);
    queue.bytes -= bytes;
  }
  return taken;
}

void InputBuffer::put_back(std::vector<FrameInput> taken) {
  for (; !taken.empty(); taken.pop_back()) {
    Queue& queue = queues_[taken.back().seat];
    queue.inputs.insert(queue.inputs.begin(), {0, std::move(taken.back().data)});
    queue.bytes += weight_of(queue.inputs.front());
  }
}

void InputBuffer::forget(Seat seat) {
  queues_[seat].inputs.clear();
  queues_[seat].bytes = 0;
}

}  // namespace parlor::room
