// A target that finds a fault throws, or is stopped by a sanitizer. docs/testing.md says what each one checks.
#pragma once

#include "fuzz/script.h"

namespace parlor::fuzz {

void fuzz_native(const Script& script);
void fuzz_datagrams(const Script& script);
void fuzz_channel(const Script& script);
void fuzz_gomoku(const Script& script);
void fuzz_landlord(const Script& script);
void fuzz_jungle(const Script& script);
void fuzz_arpg(const Script& script);
void fuzz_unet(const Script& script);
void fuzz_patches(const Script& script);
void fuzz_compact(const Script& script);
void fuzz_stored(const Script& script);
void fuzz_calls(const Script& script);
void fuzz_text(const Script& script);

}  // namespace parlor::fuzz
