// PNG through libpng's classic interface, since its simplified one applies gamma.
#include <png.h>

#include <csetjmp>
#include <cstring>
#include <vector>

#include "base/fail.hpp"
#include "base/platform.hpp"
#include "image/containers.hpp"
#include "image/png_feed.hpp"

namespace assay {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : feed_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                    [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {}
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  ImageFile read() {
    if (info_ == nullptr) throw std::bad_alloc();
    // libpng's errors jump here, so all that needs a destructor is a member.
    if (setjmp(png_jmpbuf(png_)) != 0) fail("damaged PNG: {}", problem_);
    read_header();
    read_rows();
    png_read_end(png_, info_);
    png_textp text = nullptr;
    const int count = png_get_text(png_, info_, &text, nullptr);
    for (int i = 0; i < count; ++i) file_.metadata[text[i].key] = text[i].text;
    return std::move(file_);
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep to, std::size_t size) {
    if (!static_cast<PngFeed*>(png_get_io_ptr(png))->take(to, size)) png_error(png, "the file is truncated");
  }

  void read_header() {
    png_set_read_fn(png_, &feed_, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Image has the limit, and names it
    // The feed has checked both kinds of sum.
    png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png_, info_);
    const Size size = {static_cast<int>(png_get_image_width(png_, info_)),
                       static_cast<int>(png_get_image_height(png_, info_))};
    file_.image = Image(size, png_get_bit_depth(png_, info_) == 16 ? Format::rgba16 : Format::rgba8);
    feed_.inflate_into(room_for_filtered_rows());
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_swap(png_);
    passes_ = png_set_interlace_handling(png_);
    if (passes_ > 1 || file_.image.format() == Format::rgba16)
      png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(png_, info_);
  }

  /// Fresh memory is slow to touch, so the end of the image itself serves where it can: the rows of pixels
  /// then fill it from the top, and never catch up with the filtered ones.
  std::span<char> room_for_filtered_rows() {
    Image& image = file_.image;
    const std::size_t row_bytes = png_get_rowbytes(png_, info_) + 1;
    if (image.format() == Format::rgba8 && row_bytes <= 4 * static_cast<std::size_t>(image.stride()) &&
        png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      const std::size_t size = row_bytes * image.height();
      return {reinterpret_cast<char*>(image.row(image.height())) - size, size};
    }
    // Interlacing has up to twice the rows, each with a filter's number and a partly filled byte.
    const std::size_t size = (row_bytes + 3) * (image.height() + 8);
    spare_room_.reset(static_cast<char*>(allocate_pages(size)),
                      [=](char* pages) { free_pages(pages, size); });
    return {spare_room_.get(), size};
  }

  void read_rows() {
    Image& image = file_.image;
    const bool wide = image.format() == Format::rgba16;
    row_.resize(2 * image.width());
    for (int pass = 0; pass < passes_; ++pass) {
      for (int y = 0; y < image.height(); ++y) {
        if (wide) {
          read_wide_row(image.row(y, 0), image.row(y, 1), pass);
        } else if (png_get_channels(png_, info_) == 3) {
          read_opaque_row(image.row(y));
        } else {
          png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y)), nullptr);
        }
      }
    }
  }

  /// libpng would add the alpha a byte at a time, which takes a fifth of the whole decoding.
  void read_opaque_row(std::uint32_t* to) {
    auto* rgb = reinterpret_cast<png_bytep>(row_.data());
    png_read_row(png_, rgb, nullptr);
    for (int x = 0, width = file_.image.width(); x < width; ++x) {
      std::uint32_t word = 0;
      std::memcpy(&word, rgb + 3 * x, sizeof word);
      to[x] = word | 0xff000000;
    }
  }

  /// An interlaced pass fills in between the pixels that earlier ones left in the row.
  void read_wide_row(std::uint32_t* red_green, std::uint32_t* blue_alpha, int pass) {
    const int width = file_.image.width();
    for (int x = 0; pass > 0 && x < width; ++x) {
      row_[2 * x] = red_green[x];
      row_[2 * x + 1] = blue_alpha[x];
    }
    png_read_row(png_, reinterpret_cast<png_bytep>(row_.data()), nullptr);
    for (int x = 0; x < width; ++x) {
      red_green[x] = row_[2 * x];
      blue_alpha[x] = row_[2 * x + 1];
    }
  }

  PngFeed feed_;
  std::shared_ptr<char> spare_room_;
  std::string problem_;
  png_structp png_;
  png_infop info_;
  int passes_ = 1;
  std::vector<std::uint32_t> row_;
  ImageFile file_;
};

}  // namespace

ImageFile decode_png(std::string_view bytes) { return PngReader(bytes).read(); }

}  // namespace assay
