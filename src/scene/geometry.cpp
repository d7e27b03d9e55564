#include "scene/geometry.hpp"

#include <cmath>
#include <numbers>

#include "number/trigonometry.hpp"

namespace assay {

Float3 cross(const Float3& a, const Float3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// In double, where no square overflows or vanishes.
float length(const Float3& a) {
  return static_cast<float>(std::sqrt(double{a[0]} * a[0] + double{a[1]} * a[1] + double{a[2]} * a[2]));
}

Float3 normalize_or(const Float3& a, const Float3& fallback) {
  const float size = length(a);
  return size > 0 && std::isfinite(size) ? Float3{a[0] / size, a[1] / size, a[2] / size} : fallback;
}

Float2 direction_at(float degrees) {
  const double turn = std::fmod(double{degrees}, 360);
  const double quarters = std::round(turn / 90);
  const auto angle = static_cast<float>((turn - 90 * quarters) * (std::numbers::pi / 180));
  Float2 direction{assay::cos(angle), assay::sin(angle)};
  for (int q = 0; q < (static_cast<int>(quarters) & 3); ++q) direction = {0 - direction[1], direction[0]};
  return direction;
}

Float4 Matrix::point(const Float3& p) const { return *this * Float4{p[0], p[1], p[2], 1}; }

// The cofactors: the inverse transpose times the determinant, which needs no division.
Matrix Matrix::for_normals() const {
  const auto axis = [&](int c) { return Float3{columns[c % 3][0], columns[c % 3][1], columns[c % 3][2]}; };
  const float sign = dot(axis(0), cross(axis(1), axis(2))) < 0 ? -1.0F : 1.0F;
  Matrix result;
  for (int c = 0; c < 3; ++c) {
    const Float3 cofactors = cross(axis(c + 1), axis(c + 2)) * sign;
    result.columns[c] = {cofactors[0], cofactors[1], cofactors[2], 0};
  }
  return result;
}

Float4 operator*(const Matrix& m, const Float4& v) {
  Float4 result{};
  for (int r = 0; r < 4; ++r) {
    const Float4 row = m.row(r);
    result[r] = row[0] * v[0] + row[1] * v[1] + row[2] * v[2] + row[3] * v[3];
  }
  return result;
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  return {{a * b.columns[0], a * b.columns[1], a * b.columns[2], a * b.columns[3]}};
}

}  // namespace assay
