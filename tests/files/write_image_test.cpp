#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "image/file.hpp"
#include "image/file_form.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {
namespace {

/// Taller than a PNG strip and an EXR band, with noise that does not compress in its upper rows.
Image noisy(Format format) {
  std::minstd_rand random(7);
  const auto value = [&] { return static_cast<float>(random() % 3000) / 2000 - 0.25F; };
  return painted({19, 141}, format, [&](int x, int y) {
    return y < 40 ? Color{value(), value(), value(), value()} : waves(x, y);
  });
}

Image round_trip(const Image& image, Container container) {
  return decode_image(encode_image(image, container).bytes).image;
}

Color grey_if_one_channel(const Image& image, int x, int y) {
  const Color color = image.pixel(x, y);
  return info_of(image.format()).channels == 1 ? Color{color[0], color[0], color[0], 1} : color;
}

class EveryFormat : public testing::TestWithParam<int> {
 protected:
  Format format = static_cast<Format>(GetParam());
  Image image = noisy(format);
  Container lossless = is_float(format) ? Container::exr : Container::png;
};

TEST_P(EveryFormat, ItsOwnContainerLosesNothing) {
  Image read = round_trip(image, lossless);
  ASSERT_EQ(read.format(), file_format(format));
  if (format == Format::rgba8_srgb) read.reinterpret(format);
  EXPECT_TRUE(read == *FileForm(image));
  EXPECT_TRUE(painted(image.size(), format, [&](int x, int y) { return read.pixel(x, y); }) == image);
}

TEST_P(EveryFormat, ExrHoldsWhatAShaderReads) {
  const Image read = round_trip(image, Container::exr);
  EXPECT_TRUE(read == painted(image.size(), read.format(),
                              [&](int x, int y) { return grey_if_one_channel(image, x, y); }));
}

TEST_P(EveryFormat, TheBytesDoNotDependOnTheThreads) {
  for (const Container container : {Container::png, Container::exr}) {
    EXPECT_EQ(encode_image(image, container, {.threads = 1}).bytes,
              encode_image(image, container, {.threads = 3}).bytes);
  }
}

TEST_P(EveryFormat, APngOfFloatsIsWhatAnRgba8TargetWouldStore) {
  const EncodedImage png = encode_image(image, Container::png);
  EXPECT_EQ(png.clamped, is_float(format));
  if (!is_float(format)) return;
  EXPECT_TRUE(decode_image(png.bytes).image == painted(image.size(), Format::rgba8, [&](int x, int y) {
                return grey_if_one_channel(image, x, y);
              }));
}

INSTANTIATE_TEST_SUITE_P(WriteImage, EveryFormat, testing::Range(0, static_cast<int>(format_table.size())),
                         [](const auto& test) { return std::string(format_table[test.param].name); });

TEST(WriteImage, SaysExactlyWhenAPngClamps) {
  const auto clamps = [](float value) {
    return encode_image(filled({2, 2}, Format::rgba32f, {0, value, 0, 1}), Container::png).clamped;
  };
  for (const float inside : {-0.0F, 0.5F, 1.0F}) EXPECT_FALSE(clamps(inside)) << inside;
  for (const float outside : {-1e-9F, 1.0001F, std::numeric_limits<float>::quiet_NaN()})
    EXPECT_TRUE(clamps(outside)) << outside;
}

TEST(WriteImage, KeepsMetadataAndTakesTheContainerFromTheName) {
  const TempFolder folder;
  const Metadata metadata = {{"assay:profile", "ideal"}, {"assay:time", "0.4"}};
  for (const char* name : {"a.png", "b.EXR"}) {
    write_image(folder / name, noisy(Format::rgba8), {metadata});
    EXPECT_THAT(read_image_file(folder / name).metadata, testing::IsSupersetOf(metadata));
  }
  EXPECT_EQ(read_image(folder / "b.EXR").format(), Format::rgba32f);
  EXPECT_THAT(error_of([&] { write_image(folder / "c.jpg", noisy(Format::r8)); }),
              testing::HasSubstr(".png or .exr"));
}

}  // namespace
}  // namespace assay::test
