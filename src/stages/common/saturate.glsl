#define saturate(x) clamp(x, 0.0, 1.0)
