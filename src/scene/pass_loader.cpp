#include "scene/pass_loader.hpp"

#include <algorithm>
#include <set>

#include "scene/document.hpp"
#include "scene/keys.hpp"
#include "scene/model.hpp"

namespace assay {
namespace {

class PassLoader final : public PassSetup {
 public:
  PassLoader(Scene& scene, ImageTable& images)
      : scene_(scene), images_(images), tables_(scene.document->root()["pass"].items()) {
    for (const Value& table : tables_) targets_.insert(images.find(table["target"]));
  }

  void load(std::span<const Stage> stages) {
    for (const Value& table : tables_) {
      const Stage& stage = stage_of(table, stages);
      pass_ = {scene_.document->pass_names[scene_.passes.size()], stage.name, table.place(),
               images_.find(table["target"])};
      if (scene_.uses[pass_.target].lifetime == Lifetime::persistent) refuse_shared_target();
      pass_.pass = stage.make(*this);
      written_.insert(pass_.target);
      scene_.passes.push_back(std::move(pass_));
    }
  }

  [[nodiscard]] Value keys() const override { return tables_[scene_.passes.size()]; }

  [[nodiscard]] Value keys_of(const Value& pass_name) const override {
    const std::vector<std::string>& names = scene_.document->pass_names;
    const auto found = std::ranges::find(names, pass_name.text());
    if (found == names.end())
      pass_name.fail("unknown pass \"{}\"{}", pass_name.text(), suggestion(pass_name.text(), names));
    return tables_[found - names.begin()];
  }

  [[nodiscard]] std::vector<Value> all_keys() const override { return tables_; }

  [[nodiscard]] Draw draw() const override {
    return {.pass = pass_.name, .target = pass_.target, .blend = read_blend(keys()["blend"])};
  }

  [[nodiscard]] ImageInfo image(ImageId image) const override { return scene_.images[image]; }

  TextureBinding texture(const Value& texture) override {
    const Value name = texture["image"];
    ImageId id = images_.find(name);
    if (texture["previous"].flag()) {
      if (!targets_.contains(id)) name.fail("no pass writes \"{}\", so it has no previous step", name.text());
      id = images_.previous_of(id, texture);
    } else if (id == pass_.target) {
      name.fail(
          "a pass cannot sample its own target, \"{}\"; draw into another image, or read the last step with "
          "previous = true",
          name.text());
    } else if (scene_.uses[id].lifetime == Lifetime::target && !written_.contains(id)) {
      name.fail("\"{}\" is read before any pass writes it", name.text());
    }
    pass_.inputs.push_back(id);
    return {{id}, read_sampler(texture)};
  }

  [[nodiscard]] ImageId find_image(const Value& name) const override { return images_.find(name); }

  std::shared_ptr<const Mesh> mesh(const Value& model) override {
    std::shared_ptr<const Mesh>& mesh = meshes_[model_identity(model)];
    if (!mesh) {
      mesh = std::make_shared<Mesh>(read_model(model));
      images_.reserve_bytes(mesh->vertices().values.size() * sizeof(float) + mesh->indices().size_bytes(),
                            model);
    }
    return mesh;
  }

  ImageId depth() override { return images_.depth_of(pass_.target, keys()); }

  ImageId add_image(ImageInfo info, const Color& clear) override {
    info.name = pass_.name + "." + info.name;
    const ImageUse use{info.content ? Lifetime::constant : Lifetime::helper,
                       info.depth ? Color{1, 1, 1, 1} : clear};
    return images_.add(std::move(info), use, keys());
  }

  ImageId persist(float rate) override {
    if (images_.is_replaced(pass_.target)) return pass_.target;
    if (written_.contains(pass_.target)) refuse_shared_target();
    pass_.rate = rate;
    scene_.uses[pass_.target].lifetime = Lifetime::persistent;
    return images_.previous_of(pass_.target, keys());
  }

  void reserve(const Value& cause, std::uint64_t triangles, std::uint64_t bytes) override {
    triangles_ += triangles;
    if (triangles_ > limits::frame_triangles) {
      cause.fail("with this the frame has {} triangles, past the limit of {}", triangles_,
                 limits::frame_triangles);
    }
    images_.reserve_bytes(bytes, cause);
  }

  [[nodiscard]] std::vector<const Pass*> upstream(ImageId image) const override {
    std::set<ImageId> sources = {image};
    std::vector<const Pass*> result;
    for (std::size_t p = scene_.passes.size(); p-- > 0;) {
      const ScenePass& pass = scene_.passes[p];
      if (!sources.contains(pass.target)) continue;
      result.push_back(pass.pass.get());
      sources.insert(pass.inputs.begin(), pass.inputs.end());
    }
    return result;
  }

 private:
  [[noreturn]] void refuse_shared_target() const {
    keys()["target"].fail("\"{}\" persists from step to step, so only one pass may write it",
                          keys()["target"].text());
  }

  Scene& scene_;
  ImageTable& images_;
  std::vector<Value> tables_;
  ScenePass pass_;
  std::set<ImageId> targets_;
  std::set<ImageId> written_;
  std::map<std::string, std::shared_ptr<const Mesh>> meshes_;
  std::uint64_t triangles_ = 0;
};

// Backwards, since a pass reads only what earlier ones wrote, or a last step.
void mark_feedback(Scene& scene) {
  std::set<ImageId> needed;
  for (ImageId id = 0; id < scene.uses.size(); ++id) {
    if (scene.uses[id].previous && scene.uses[id].lifetime == Lifetime::target) needed.insert(id);
  }
  for (std::size_t p = scene.passes.size(); p-- > 0;) {
    ScenePass& pass = scene.passes[p];
    pass.feeds_back = needed.contains(pass.target);
    if (pass.feeds_back) needed.insert(pass.inputs.begin(), pass.inputs.end());
  }
}

}  // namespace

void load_passes(Scene& scene, ImageTable& images, std::span<const Stage> stages) {
  PassLoader(scene, images).load(stages);
  mark_feedback(scene);
}

}  // namespace assay
