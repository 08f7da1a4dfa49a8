#pragma once

#include <array>
#include <cstdlib>
#include <new>
#include <utility>

namespace parlor::script {

/// Gives a Lua state its memory. A view makes and drops hundreds of small tables on each tick, which the system's
/// allocator is slow at. So small blocks that Lua frees are kept for it, up to a limit.
class BlockPool {
 public:
  BlockPool() = default;
  ~BlockPool();
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;

  // These do what malloc, free and realloc do.
  void* take(std::size_t size) {
    if (size > max_small_bytes) return std::malloc(size);
    FreeBlock*& first = free_[steps_in(size)];
    if (!first) return std::malloc(steps_in(size) * size_step);
    --kept_blocks_;
    return std::exchange(first, first->next);
  }
  void give_back(void* block, std::size_t size) {
    if (size > max_small_bytes || kept_blocks_ == max_kept_blocks) return std::free(block);
    free_[steps_in(size)] = new (block) FreeBlock{free_[steps_in(size)]};
    ++kept_blocks_;
  }
  void* resize(void* block, std::size_t old_size, std::size_t size);

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  static constexpr std::size_t size_step = 8;
  static constexpr std::size_t max_small_bytes = 256;
  static constexpr std::size_t max_kept_blocks = 50'000;

  static std::size_t steps_in(std::size_t size) { return (size + size_step - 1) / size_step; }

  std::array<FreeBlock*, max_small_bytes / size_step + 1> free_{};  // This is indexed by the number of steps.
  std::size_t kept_blocks_ = 0;
};

}  // namespace parlor::script
