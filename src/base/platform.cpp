#include "base/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <new>
#include <optional>
#include <string>
#include <system_error>
#include <thread>

namespace assay {
namespace {

int checked(ssize_t result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return static_cast<int>(result);
}

class OpenFile {
 public:
  OpenFile(const std::filesystem::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666)) {}
  ~OpenFile() {
    if (is_open()) close(descriptor_);
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

  void write_all(std::string_view bytes) const {
    checked(descriptor_);
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written >= 0 || errno != EINTR) bytes.remove_prefix(checked(written));
    }
  }

  /// Gives a name to a file that was opened without one.
  [[nodiscard]] bool link_as(const std::filesystem::path& path) const {
    const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

 private:
  int descriptor_;
};

/// A spare name beside a file. While it lives, this thread's signals wait, so that it is always removed.
class SpareName {
 public:
  explicit SpareName(const std::filesystem::path& folder) {
    static std::atomic<int> serial = 0;
    path = folder / fmt::format(".assay-{}-{}.tmp", getpid(), serial++);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &callers_);
  }
  ~SpareName() {
    unlink(path.c_str());
    pthread_sigmask(SIG_SETMASK, &callers_, nullptr);
  }
  SpareName(const SpareName&) = delete;
  SpareName& operator=(const SpareName&) = delete;

  std::filesystem::path path;

 private:
  sigset_t callers_{};
};

/// Where symbolic links lead, or nothing if they lead to an open descriptor, as /dev/stdout does.
std::optional<std::filesystem::path> follow_links(std::filesystem::path path) {
  path = std::filesystem::absolute(path);
  while (std::filesystem::is_symlink(path)) {
    const std::filesystem::path folder = std::filesystem::canonical(path.parent_path());
    if (folder.string().starts_with("/proc/")) return std::nullopt;
    path = folder / std::filesystem::read_symlink(path);
  }
  return path;
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
  // Faulting a frame in 4 KiB at a time takes longer than drawing it.
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_pages(void* memory, std::size_t bytes) noexcept { munmap(memory, bytes); }

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  const std::filesystem::file_status old = std::filesystem::status(path);  // throws on a loop of links
  const bool existed = std::filesystem::exists(old);
  const std::optional<std::filesystem::path> target = follow_links(path);
  if (!target || (existed && !std::filesystem::is_regular_file(old))) {
    OpenFile(path, O_APPEND).write_all(bytes);
    return;
  }
  if (existed) checked(access(target->c_str(), W_OK));

  // Where the system allows, the bytes go to a file with no name, which not even SIGKILL can leave behind.
#ifdef O_TMPFILE
  const OpenFile nameless(target->parent_path(), O_TMPFILE);
#else
  const OpenFile nameless({}, 0);
#endif
  if (nameless.is_open()) {
    nameless.write_all(bytes);
    if (!existed && nameless.link_as(*target)) return;
  }
  const SpareName spare(target->parent_path());
  if (!nameless.is_open() || !nameless.link_as(spare.path))
    OpenFile(spare.path, O_CREAT | O_EXCL).write_all(bytes);
  if (existed) chmod(spare.path.c_str(), static_cast<mode_t>(old.permissions()));
  std::filesystem::rename(spare.path, *target);
}

int usable_cores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) == 1; }

void* find_library_function(const char* library, int version, const char* function) {
  const std::string file = std::string("lib") + library + ".so." + std::to_string(version);
  void* const handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  return handle ? dlsym(handle, function) : nullptr;
}

}  // namespace assay
