// Points and matrices as plain data, for set-up on the host. Sums run in the order written.
#pragma once

#include <array>

namespace assay {

using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;

inline Float3 operator+(const Float3& a, const Float3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Float3 operator-(const Float3& a, const Float3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline Float3 operator*(const Float3& a, float s) { return {a[0] * s, a[1] * s, a[2] * s}; }
inline float dot(const Float3& a, const Float3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Float3 cross(const Float3& a, const Float3& b);
float length(const Float3& a);
/// `fallback` if `a` has no length.
Float3 normalize_or(const Float3& a, const Float3& fallback);

/// {cos, sin}, exact at multiples of 90 degrees.
Float2 direction_at(float degrees);

/// Acts on column vectors, and is laid out as GLSL's mat4.
struct Matrix {
  std::array<Float4, 4> columns{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

  [[nodiscard]] Float4 row(int r) const {
    return {columns[0][r], columns[1][r], columns[2][r], columns[3][r]};
  }
  [[nodiscard]] Float4 point(const Float3& p) const;
  /// Carries the normals of what this matrix carries. They need normalising afterwards.
  [[nodiscard]] Matrix for_normals() const;
};

Float4 operator*(const Matrix& m, const Float4& v);
Matrix operator*(const Matrix& a, const Matrix& b);

}  // namespace assay
