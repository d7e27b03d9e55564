// PngSuite and the OpenEXR sample images, from the folder that ASSAY_TEST_DATA names.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "image/file.hpp"
#include "tests/support/files.hpp"

namespace assay::test {
namespace {

class PublicFiles : public testing::Test {
  void SetUp() override {
    if (test_data().empty()) GTEST_SKIP() << "ASSAY_TEST_DATA is not set";
  }
};

TEST_F(PublicFiles, PngSuiteDecodesButForItsDamagedFiles) {
  int decoded = 0;
  int refused = 0;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(test_data() / "pngsuite")) {
    if (!has_image_extension(path)) continue;
    const std::string name = path.filename().string();
    const bool decodes = error_of([&] { read_image(path); }) == "no error";
    EXPECT_EQ(decodes, !name.starts_with('x')) << name;
    ++(decodes ? decoded : refused);
    if (name.starts_with("basi")) {
      EXPECT_TRUE(read_image(path) == read_image(path.parent_path() / ("basn" + name.substr(4)))) << name;
    }
  }
  EXPECT_EQ(decoded, 161);
  EXPECT_EQ(refused, 14);
}

/// The figures for green are those of `oiiotool --stats`.
TEST_F(PublicFiles, ExrSamplesHaveTheValuesThatOpenImageIoReads) {
  struct Sample {
    const char* name;
    Size size;
    float largest;
    double mean;
    int non_finite = 0;
  };
  for (const Sample& sample : std::vector<Sample>{{"AllHalfValues", {256, 256}, 65504, 0, 2048},
                                                  {"BrightRings", {800, 800}, 1025, 27.585335},
                                                  {"BrightRingsNanInf", {800, 800}, 1025, 27.585585, 6},
                                                  {"ColorCodedLevels", {512, 512}, 0.99951172F, 0.494569},
                                                  {"GrayRampsHorizontal", {800, 800}, 18, 0.642926},
                                                  {"WideFloatRange", {500, 500}, 0x1p127F, NAN},
                                                  {"t01", {400, 300}, 2, 0.009183},
                                                  {"t02", {400, 300}, 2, 0.009183},
                                                  {"t07", {400, 300}, 2, 0.009183}}) {
    SCOPED_TRACE(sample.name);
    const Image image = read_image(test_data() / "exr" / (std::string(sample.name) + ".exr"));
    ASSERT_EQ(image.size(), sample.size);
    std::vector<float> finite;
    for (int i = 0; i < image.width() * image.height(); ++i) {
      const float green = image.pixel(i % image.width(), i / image.width())[1];
      if (std::isfinite(green)) finite.push_back(green);
    }
    EXPECT_EQ(image.width() * image.height() - std::ssize(finite), sample.non_finite);
    EXPECT_EQ(*std::ranges::max_element(finite), sample.largest);
    if (std::isnan(sample.mean)) continue;  // huge values cancel, and leave only the sum's rounding
    EXPECT_NEAR(std::accumulate(finite.begin(), finite.end(), 0.0) / static_cast<double>(finite.size()),
                sample.mean, 2e-6);
  }
}

}  // namespace
}  // namespace assay::test
