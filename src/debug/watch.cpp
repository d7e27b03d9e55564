#include "debug/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/fail.hpp"
#include "debug/pixels/watch_picture.hpp"
#include "scene/player.hpp"

namespace assay::debug {
namespace {

/// Makes each draw twice: into an image of its own for the value, and then as usual.
class Watcher final : public ProbingBackend {
 public:
  Watcher(std::string name, std::string_view pass, const DebugOptions& options)
      : ProbingBackend(options), name_(std::move(name)), pass_(pass) {}

  void clear(ImageId id, const Color& color) override {
    ProbingBackend::clear(id, color);
    if (id == target_) stale_ = true;
  }

  void draw(const Draw& draw) override {
    if (pass_.empty() || draw.pass == pass_) watch_draw(draw);
    ProbingBackend::draw(draw);
  }

  std::optional<WatchedValue> watched;
  std::set<std::string> names;

 private:
  void watch_draw(const Draw& draw) {
    const DrawJob job = job_for(draw);
    const bool continues = watched && !stale_ && watched->pass == draw.pass && target_ == draw.target;
    Image fresh = continues ? Image() : unassigned_image(job.target.size());
    Image depth = job.depth != nullptr ? job.depth->clone() : Image();
    Draw replacing = draw;
    replacing.blend = {};

    std::mutex mutex;
    int components = 0;
    const auto on_name = [&](std::string_view name, int component) {
      const std::scoped_lock lock(mutex);
      names.emplace(name);
      if (name == name_) components = std::max(components, std::clamp(component + 1, 1, 4));
    };
    run({replacing, job.textures, continues ? watched->values : fresh,
         job.depth != nullptr ? &depth : nullptr, job.scissor, job.profile, job.threads},
        WatchProbe{name_, on_name});

    if (continues) {
      watched->components = std::max(watched->components, components);
    } else if (components > 0) {
      watched = {name_, draw.pass, components, std::move(fresh)};
      target_ = draw.target;
      stale_ = false;
    }
  }

  std::string name_;
  std::string_view pass_;
  /// That of the watched draws, and whether it has been cleared since.
  ImageId target_ = 0;
  bool stale_ = false;
};

}  // namespace

WatchedValue watch(const Scene& scene, const std::string& name, std::string_view pass,
                   const DebugOptions& options) {
  // One component is its vector's, moved to the front.
  const std::size_t dot = name.size() > 2 && name[name.size() - 2] == '.' ? name.size() - 2 : name.size();
  const std::size_t component =
      dot < name.size() ? std::string_view("xyzwrgba").find(name.back()) : std::string_view::npos;
  const bool whole = component == std::string_view::npos;

  Watcher watcher(whole ? name : name.substr(0, dot), pass, options);
  Player(scene, watcher).draw(scene.time);
  if (!watcher.watched) {
    fail("no fragment of {} has a value called '{}'; there are: {}",
         pass.empty() ? "this frame" : fmt::format("pass '{}'", pass), name, fmt::join(watcher.names, ", "));
  }
  WatchedValue& watched = *watcher.watched;
  if (!whole) {
    const int plane = static_cast<int>(component % 4);
    if (plane >= watched.components) fail("'{}' has no component '{}'", watched.name, name.back());
    if (plane != 0)
      std::copy_n(watched.values.row(0, plane), watched.values.plane_stride(), watched.values.row(0, 0));
    watched.name = name;
    watched.components = 1;
  }
  return std::move(watched);
}

}  // namespace assay::debug
