// Each pipeline fixes these bits, and the driver drops the code that they turn
// off. The renderer's features.go has the same numbers.
layout(constant_id = 0) const uint features = 0u;
layout(constant_id = 1) const uint moreFeatures = 0u;

#define FEATURE(name, bit) const bool name = (features & (1u << bit)) != 0u
#define HIGH_FEATURE(name, bit) const bool name = (moreFeatures & (1u << (bit - 32))) != 0u
