#include "script/sandbox/block_pool.h"

#include <algorithm>
#include <cstring>

namespace parlor::script {

BlockPool::~BlockPool() {
  for (FreeBlock* block : free_) {
    while (block) std::free(std::exchange(block, block->next));
  }
}

void* BlockPool::resize(void* block, std::size_t old_size, std::size_t size) {
  if (old_size > max_small_bytes && size > max_small_bytes) return std::realloc(block, size);
  void* moved = take(size);
  if (!moved) return nullptr;
  std::memcpy(moved, block, std::min(old_size, size));
  give_back(block, old_size);
  return moved;
}

}  // namespace parlor::script
