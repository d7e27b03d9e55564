// The files here come from other writers: libpng, stb_image_write and OpenEXR's own.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <png.h>
#include <stb_image_write.h>

#include "image/file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paint.hpp"

namespace assay::test {
namespace {

using ::testing::HasSubstr;

int grey_at(int x, int y) { return (x * 37 + y * y % 256 * 11 + 5) % 256; }

/// `pattern` has a `g` for each byte that holds the grey, and an `f` for each that is 255.
std::string raster(Size size, std::string_view pattern) {
  std::string bytes;
  for (int i = 0; i < size.width * size.height; ++i) {
    for (const char c : pattern)
      bytes += static_cast<char>(c == 'g' ? grey_at(i % size.width, i / size.width) : 255);
  }
  return bytes;
}

struct PngKind {
  int color_type;
  int depth;
  std::string_view pattern;
  int interlace = PNG_INTERLACE_NONE;
  double gamma = 0;
};

std::string by_libpng(Size size, const PngKind& kind) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(bytes), count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, size.width, size.height, kind.depth, kind.color_type, kind.interlace, 0, 0);
  std::array<png_color, 256> palette{};
  for (int i = 0; i < 256; ++i) palette[i].red = palette[i].green = palette[i].blue = i;
  if (kind.color_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 256);
  if (kind.gamma > 0) png_set_gAMA(png, info, kind.gamma);
  std::string bytes = raster(size, kind.pattern);
  std::vector<png_bytep> rows(size.height);
  for (int y = 0; y < size.height; ++y)
    rows[y] = reinterpret_cast<png_bytep>(&bytes[y * size.width * kind.pattern.size()]);
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

template <class Writer, class... Rest>
std::string by_stb(Writer writer, Size size, std::string_view pattern, Rest... rest) {
  std::string file;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), count);
  };
  writer(append, &file, size.width, size.height, static_cast<int>(pattern.size()),
         raster(size, pattern).data(), rest...);
  return file;
}

std::map<std::string, std::string> every_storage(Size size) {
  const auto netpbm = [&](int type, int maximum) {
    return fmt::format("P{}\n# a comment\n{} {}\n{}\n", type, size.width, size.height, maximum);
  };
  std::string decimal;
  for (const unsigned char byte : raster(size, "ggg")) decimal += fmt::format("{}\r\n", byte);
  std::map<std::string, std::string> files = {
      {"RGB", by_libpng(size, {PNG_COLOR_TYPE_RGB, 8, "ggg"})},
      {"RGBA", by_libpng(size, {PNG_COLOR_TYPE_RGBA, 8, "gggf"})},
      {"palette", by_libpng(size, {PNG_COLOR_TYPE_PALETTE, 8, "g"})},
      {"grey", by_libpng(size, {PNG_COLOR_TYPE_GRAY, 8, "g"})},
      {"grey and alpha", by_libpng(size, {PNG_COLOR_TYPE_GA, 8, "gf"})},
      {"interlaced", by_libpng(size, {PNG_COLOR_TYPE_RGB, 8, "ggg", PNG_INTERLACE_ADAM7})},
      {"gamma 1", by_libpng(size, {PNG_COLOR_TYPE_RGB, 8, "ggg", PNG_INTERLACE_NONE, 1})},
      {"16-bit", by_libpng(size, {PNG_COLOR_TYPE_RGB, 16, "gggggg"})},
      {"16-bit interlaced, gamma 0.3",
       by_libpng(size, {PNG_COLOR_TYPE_GRAY, 16, "gg", PNG_INTERLACE_ADAM7, 0.3})},
      {"BMP", by_stb(stbi_write_bmp_to_func, size, "ggg")},
      {"BMP with alpha", by_stb(stbi_write_bmp_to_func, size, "gggf")},
      {"run-length TGA", by_stb(stbi_write_tga_to_func, size, "gggf")},
      {"PPM", netpbm(6, 255) + raster(size, "ggg")},
      {"16-bit PPM", netpbm(6, 65535) + raster(size, "gggggg")},
      {"PGM", netpbm(5, 255) + raster(size, "g")},
      {"text PPM", netpbm(3, 255) + decimal}};
  stbi_write_tga_with_rle = 0;
  files["TGA"] = by_stb(stbi_write_tga_to_func, size, "ggg");
  stbi_write_tga_with_rle = 1;
  return files;
}

TEST(ReadImage, OnePictureHasTheSameValuesInEveryStorage) {
  for (const Size size : {Size{1, 1}, Size{3, 2}, Size{21, 13}, Size{32, 3}}) {
    const Image expected = painted(size, Format::rgba32f, [](int x, int y) {
      return from_codes(grey_at(x, y), grey_at(x, y), grey_at(x, y));
    });
    for (const auto& [name, bytes] : every_storage(size)) {
      const Image read = decode_image(bytes).image;
      EXPECT_EQ(read.format(), name.starts_with("16") ? Format::rgba16 : Format::rgba8) << name;
      EXPECT_TRUE(painted(read.size(), Format::rgba32f, [&](int x, int y) { return read.pixel(x, y); }) ==
                  expected)
          << name;
    }
  }
}

TEST(ReadImage, RefusesEveryTruncation) {
  for (const Size size : {Size{4, 2}, Size{12, 9}}) {
    std::map<std::string, std::string> files = every_storage(size);
    files["EXR"] = encode_image(painted(size, Format::rgba16f, waves), Container::exr).bytes;
    files["JPEG"] = by_stb(stbi_write_jpg_to_func, size, "ggg", 90);
    files["text PPM"].resize(files["text PPM"].size() - 4);  // a cut inside the last number leaves a number
    for (const auto& [name, bytes] : files) {
      for (std::size_t length = 0; length < bytes.size(); ++length) {
        ASSERT_ANY_THROW(decode_image(bytes.substr(0, length)))
            << name << " cut to " << length << " of " << bytes.size();
      }
    }
  }
}

TEST(ReadImage, RefusesAPngWithAnyByteChanged) {
  const std::string good = by_libpng({5, 4}, {PNG_COLOR_TYPE_PALETTE, 8, "g"});
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string bad = good;
    bad[at] ^= 4;
    ASSERT_ANY_THROW(decode_image(bad)) << at;
  }
}

TEST(ReadImage, RefusesAPngWithFewerRowsThanItsHeaderSays) {
  constexpr std::size_t header = 33;
  const auto rows = [](int count) { return by_libpng({5, count}, {PNG_COLOR_TYPE_RGB, 8, "ggg"}); };
  EXPECT_THAT(error_of([&] { decode_image(rows(9).substr(0, header) + rows(8).substr(header)); }),
              HasSubstr("Not enough"));
}

TEST(ReadImage, PpmSamplesAreHighByteFirstAndScaledByTheMaximum) {
  EXPECT_EQ(decode_image("P5 1 1 65535\n\x80\x01").image.code(0, 0, 1), 0x8001U);
  EXPECT_EQ(decode_image("P5 1 1 1023\n\x03\xff").image.code(0, 0, 1), 0xffffU);
  EXPECT_EQ(decode_image("P3 1 1 15 0 5 15").image.pixel(0, 0), from_codes(0, 85, 255));
}

TEST(ReadImage, NamesTheFileAndTheCause) {
  const TempFolder folder;
  const auto error = [&](std::string_view bytes) {
    return error_of([&] { read_image(folder.write("x.png", bytes)); });
  };
  EXPECT_THAT(error(""), HasSubstr("x.png: the file is empty"));
  EXPECT_THAT(error("<html>Not found</html>"), HasSubstr("x.png: not a readable"));
  EXPECT_THAT(error("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(error("P6 2000000000 2000000000 255\n"), HasSubstr("16384"));
  EXPECT_THAT(error(by_libpng({16385, 1}, {PNG_COLOR_TYPE_GRAY, 8, "g"})), HasSubstr("16384"));
  EXPECT_THAT(error(by_stb(stbi_write_bmp_to_func, {1, 16385}, "ggg")), HasSubstr("16384"));
}

/// Channel i of `names` holds i + 1 + y, in a window that does not start at 0,0.
Image read_exr_with(const std::vector<const char*>& names, int width = 3) {
  const TempFolder folder;
  const Imath::Box2i window({-2, 5}, {width - 3, 6});
  Imf::Header header(64, 64, window);
  Imf::FrameBuffer frame;
  std::vector<std::vector<float>> planes(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    planes[i].assign(width, static_cast<float>(i + 1));
    planes[i].resize(2 * width, static_cast<float>(i + 2));
    header.channels().insert(names[i], Imf::Channel(Imf::FLOAT));
    frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, planes[i].data(), window));
  }
  {
    Imf::OutputFile file((folder / "x.exr").c_str(), header);
    file.setFrameBuffer(frame);
    file.writePixels(2);
  }
  return read_image(folder / "x.exr");
}

TEST(ReadImage, FindsTheColourInAnExrFile) {
  EXPECT_EQ(read_exr_with({"R", "G", "B", "A", "Z"}).pixel(2, 1), (Color{2, 3, 4, 5}));
  EXPECT_EQ(read_exr_with({"R", "G"}).pixel(0, 0), (Color{1, 2, 0, 1}));
  EXPECT_EQ(read_exr_with({"Y", "A"}).pixel(0, 0), (Color{1, 1, 1, 2}));
  EXPECT_EQ(read_exr_with({"Z"}).pixel(0, 0), (Color{1, 1, 1, 1}));
  EXPECT_EQ(read_exr_with({"view.R", "view.G", "view.B"}).pixel(0, 0), (Color{1, 2, 3, 1}));
  EXPECT_THAT(error_of([] { read_exr_with({"a.R", "b.R"}); }), HasSubstr("but has: a.R b.R"));
  EXPECT_THAT(error_of([] { read_exr_with({"Y"}, 16385); }), HasSubstr("16384"));
}

}  // namespace
}  // namespace assay::test
