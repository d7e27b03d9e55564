#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "base/file.hpp"
#include "tests/support/files.hpp"

namespace assay::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

std::ptrdiff_t entries_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

void limit_file_size(rlim_t bytes) {
  const rlimit limit = {bytes, bytes};
  setrlimit(RLIMIT_FSIZE, &limit);
}

TEST(ReadFile, GivesEveryByteUpToTheLimit) {
  const TempFolder folder;
  const std::string bytes("a\r\n\0\x1a\xff", 6);
  EXPECT_EQ(read_file(folder.write("f", bytes), 6), bytes);
  EXPECT_EQ(read_file(folder.write("empty", ""), 6), "");
  EXPECT_THAT(error_of([&] { read_file(folder / "f", 5); }), HasSubstr("limit of 5 bytes"));
  EXPECT_THAT(error_of([&] { read_file("/dev/zero", 100'000); }), HasSubstr("limit"));
}

TEST(ReadFile, NamesThePathAndTheCause) {
  const TempFolder folder;
  EXPECT_THAT(error_of([&] { read_file(folder / "gone", 9); }), HasSubstr("gone: cannot read: No such file"));
  EXPECT_THAT(error_of([&] { read_file(folder.path(), 9); }), HasSubstr("Is a directory"));
}

TEST(WriteFile, MakesFoldersAndKeepsPermissions) {
  const TempFolder folder;
  write_file(folder / "a/b/f", "first");
  fs::permissions(folder / "a/b/f", fs::perms::owner_all);
  write_file(folder / "a/b/f", "2nd");
  EXPECT_EQ(contents_of(folder / "a/b/f"), "2nd");
  EXPECT_EQ(fs::status(folder / "a/b/f").permissions(), fs::perms::owner_all);
  EXPECT_EQ(entries_in(folder / "a/b"), 1);
}

TEST(WriteFile, WritesThroughLinks) {
  const TempFolder folder;
  fs::create_symlink("real", folder / "link");
  for (const char* bytes : {"while it dangles", "and after"}) {
    write_file(folder / "link", bytes);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(contents_of(folder / "real"), bytes);
  }
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(error_of([&] { write_file(folder / "loop", "x"); }), HasSubstr("symbolic links"));
}

TEST(WriteFile, AppendsToARedirectedStandardOutput) {
  testing::internal::CaptureStdout();
  write_file("/dev/stdout", "one ");
  write_file("/dev/stdout", "two");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "one two");
}

TEST(WriteFileDeathTest, AFullDiskOrADeathPartWayLeavesOnlyTheOldFile) {
  const TempFolder folder;
  const fs::path path = folder.write("f", "old");
  const auto write_too_much = [&](void (*on_signal)(int)) {
    std::signal(SIGXFSZ, on_signal);
    limit_file_size(1000);
    std::_Exit(error_of([&] { write_file(path, std::string(5000, 'n')); }).ends_with("too large") ? 2 : 0);
  };
  EXPECT_EXIT(write_too_much(SIG_IGN), testing::ExitedWithCode(2), "");
  EXPECT_EXIT(write_too_much([](int) { std::raise(SIGKILL); }), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(entries_in(folder.path()), 1);
}

}  // namespace
}  // namespace assay::test
