#include "tests/pipeline/canvas.hpp"

namespace assay {
namespace {

/// How many of the mesh's triangles cover each pixel, in red.
Image hits(const Canvas& canvas, std::shared_ptr<const Mesh> mesh, Cull cull = Cull::none) {
  static const auto shader = shader_of("color = vec4(1);");
  return canvas.draw({.shader = shader, .mesh = std::move(mesh), .cull = cull, .blend = additive});
}

std::string picture_of(const Image& image) {
  std::string text;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) text += std::to_string(static_cast<int>(image.pixel(x, y)[0]));
    text += ' ';
  }
  return text;
}

/// cells × cells squares, each cut along a random diagonal, with random windings.
std::shared_ptr<const Mesh> grid(std::mt19937& random, std::uint32_t cells, const auto& position) {
  std::vector<TestVertex> vertices;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const auto jittered = [&](std::uint32_t line) {
        return (static_cast<float>(line) + between(random, -0.2F, 0.2F)) / static_cast<float>(cells);
      };
      const float u = jittered(column);
      vertices.push_back({position(u, jittered(row))});
    }
  }
  std::vector<std::uint32_t> indices;
  for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
    const std::uint32_t a = cell / cells * (cells + 1) + cell % cells;
    std::array<std::uint32_t, 4> corner{a, a + 1, a + cells + 2, a + cells + 1};
    if (random() % 2 == 0) std::rotate(corner.begin(), corner.begin() + 1, corner.end());
    if (random() % 2 == 0) std::swap(corner[1], corner[3]);
    indices.insert(indices.end(), {corner[0], corner[1], corner[2], corner[0], corner[2], corner[3]});
  }
  return mesh_of(vertices, indices);
}

TEST(Coverage, FollowsTheTopLeftRule) {
  const Canvas canvas{{4, 4}};
  const auto corner = [&](float x, float y) { return TestVertex{canvas.at(x, y)}; };
  EXPECT_EQ(picture_of(hits(canvas, mesh_of({corner(0.5F, 0.5F), corner(3.5F, 0.5F), corner(0.5F, 3.5F)}))),
            "1110 1100 1000 0000 ");
  EXPECT_EQ(picture_of(hits(canvas, mesh_of({corner(3.5F, 3.5F), corner(3.5F, 0.5F), corner(0.5F, 3.5F)}))),
            "0000 0010 0110 0000 ");
}

TEST(Coverage, SnapsToEightSubpixelBits) {
  const Canvas canvas{{2, 1}};
  const auto from = [&](float x) {
    return picture_of(hits(canvas, mesh_of({{canvas.at(x, -4)}, {canvas.at(9, 0)}, {canvas.at(x, 4)}})));
  };
  EXPECT_EQ(from(0.5F + 0.4F / 256), "11 ");
  EXPECT_EQ(from(0.5F + 0.6F / 256), "01 ");
}

TEST(Coverage, CullsByWindingInTheImage) {
  const Canvas canvas{{1, 1}};
  const auto counter_clockwise = mesh_of(sheet(0.5F, {}));
  EXPECT_EQ(picture_of(hits(canvas, counter_clockwise, Cull::back)), "1 ");
  EXPECT_EQ(picture_of(hits(canvas, counter_clockwise, Cull::front)), "0 ");
}

TEST(Coverage, DropsTrianglesWithPositionsThatAreNotFinite) {
  for (const float bad : {canonical_nan, infinity, -infinity}) {
    for (int component = 0; component < 4; ++component) {
      std::vector<TestVertex> vertices = sheet(0.5F, {});
      vertices[1].position[component] = bad;
      EXPECT_EQ(picture_of(hits({{2, 1}}, mesh_of(vertices))), "00 ");
    }
  }
}

using SubpixelPoint = std::array<std::int64_t, 2>;

/// The top-left rule, in integers that cannot overflow.
bool covers(std::array<SubpixelPoint, 3> corners, SubpixelPoint centre) {
  const auto side = [](SubpixelPoint from, SubpixelPoint to, SubpixelPoint point) {
    return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
  };
  if (side(corners[0], corners[1], corners[2]) < 0) std::swap(corners[1], corners[2]);
  for (int i = 0; i < 3; ++i) {
    const SubpixelPoint from = corners[i];
    const SubpixelPoint to = corners[(i + 1) % 3];
    const bool top_or_left = to[1] < from[1] || (to[1] == from[1] && to[0] > from[0]);
    if (side(from, to, centre) < (top_or_left ? 0 : 1)) return false;
  }
  return true;
}

TEST(Coverage, IsExactFromSliversToTrianglesThatReachTheGuardBand) {
  const Canvas canvas{{128, 128}};
  std::mt19937 random(11);
  for (const std::int64_t pixels : {3, 40, 900, 15'000}) {
    std::vector<std::array<SubpixelPoint, 3>> triangles;
    std::vector<TestVertex> vertices;
    for (int n = 0; n < 24; ++n) {
      const auto within = [&](std::int64_t reach) {
        return SubpixelPoint{static_cast<std::int64_t>(random() % (2 * reach + 1)) - reach,
                             static_cast<std::int64_t>(random() % (2 * reach + 1)) - reach};
      };
      // One edge runs exactly through a centre. A sliver's area is the small difference of huge products.
      const SubpixelPoint pivot{256 * (64 + within(60)[0]) + 128, 256 * (64 + within(60)[0]) + 128};
      const SubpixelPoint arm = within(256 * pixels);
      const SubpixelPoint apex = within(n % 2 == 0 ? 2 : 256 * pixels);
      triangles.push_back({{{pivot[0] + arm[0], pivot[1] + arm[1]},
                            {pivot[0] - arm[0], pivot[1] - arm[1]},
                            {pivot[0] + apex[0], pivot[1] + apex[1]}}});
      for (const auto [x, y] : triangles.back())
        vertices.push_back({canvas.at(static_cast<float>(x) / 256, static_cast<float>(y) / 256)});
    }
    const Image image = hits(canvas, mesh_of(vertices));
    for (int i = 0; i < 128 * 128; ++i) {
      const SubpixelPoint centre{i % 128 * 256 + 128, i / 128 * 256 + 128};
      const auto expected =
          std::ranges::count_if(triangles, [&](const auto& t) { return covers(t, centre); });
      ASSERT_EQ(image.pixel(i % 128, i / 128)[0], expected) << pixels << " at " << i % 128 << "," << i / 128;
    }
  }
}

TEST(Coverage, SharedEdgesCoverEachPixelOnce) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const Canvas canvas{{static_cast<int>(60 + random() % 90), static_cast<int>(40 + random() % 60)}};
    // From triangles of a few pixels to ones far past the guard band, and vertices exactly on centres.
    const bool huge = seed % 4 == 0;
    const bool on_centres = seed % 4 == 1;
    const float reach = huge ? between(random, 1e3F, 1e6F) : 200;
    const auto mesh =
        grid(random, huge || on_centres ? 3 + random() % 14 : 3 + random() % 60, [&](float u, float v) {
          const auto place = [&](float t) {
            return on_centres ? floor((2 * t - 1) * reach) + 0.5F : (2 * t - 1) * reach;
          };
          return canvas.at(place(u) + 60, place(v) + 40, 0.5F, on_centres ? 1 : between(random, 0.5F, 8));
        });
    const std::string picture = picture_of(hits(canvas, mesh));
    ASSERT_EQ(picture.find_first_not_of("1 "), std::string::npos) << "seed " << seed;
  }
}

TEST(Coverage, AFloorThatPassesBehindTheEyeIsCoveredOnceBetweenTheDepthPlanes) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const Canvas canvas{{96, 64}};
    const float near = between(random, 0.01F, 2);
    const float far = between(random, 5, 15);
    const float turn = between(random, 0, pi);
    const auto mesh = grid(random, 3 + random() % 40, [&](float u, float v) {
      const float x = 80 * ((u - 0.5F) * cos(turn) - (v - 0.5F) * sin(turn));
      const float distance = 80 * ((u - 0.5F) * sin(turn) + (v - 0.5F) * cos(turn));
      return Vec4<float>{x, -1, (distance - near) * far / (far - near), distance};
    });
    const Image image = hits(canvas, mesh);
    for (int y = 0; y < 64; ++y) {
      // A row sees the floor at this reciprocal distance.
      const float nearness = (static_cast<float>(y) + 0.5F) / 32 - 1;
      const float margin = min(nearness - 1 / far, 1 / near - nearness);
      for (int x = 0; x < 96; ++x) {
        const float count = image.pixel(x, y)[0];
        ASSERT_TRUE(abs(margin) < 1e-3F ? count <= 1 : count == (margin > 0 ? 1 : 0))
            << "seed " << seed << " at " << x << "," << y;
      }
    }
  }
}

}  // namespace
}  // namespace assay
