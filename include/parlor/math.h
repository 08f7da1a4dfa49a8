// The functions of <cmath> whose last bits differ between systems. These give the same bits everywhere, and the same as
// Lua and both SDKs do, so that a stored match replays and a client can predict. See docs/math.md.
//
// The error is less than one unit in the last place, and a result that a double can hold is exact. Zeros, infinities
// and NaN are treated as in C, except that errno is not set and every NaN has the same bits.
#pragma once

namespace parlor::math {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double x, double y);

}  // namespace parlor::math
