// A model and the places where a scene puts it. `mesh` draws objects; `trail` and shadows capture them.
#pragma once

#include "scene/stage.hpp"

namespace assay {

/// The keys that Object reads.
std::vector<Parameter> object_parameters();

class Object {
 public:
  /// Loads the model, and counts its triangles towards the frame's limit.
  Object(PassSetup& setup, const Value& keys);

  [[nodiscard]] const Value& keys() const { return keys_; }
  /// `draw`, with the mesh and with instances as MeshShader::vertex reads them.
  [[nodiscard]] Draw placed(Draw draw, float time) const;

 private:
  [[nodiscard]] AttributeBuffer instances_at(float time) const;

  Value keys_;
  std::shared_ptr<const Mesh> mesh_;
  /// Set if nothing about the object changes with time.
  std::optional<AttributeBuffer> still_;
};

/// The objects that a list of names picks from the scene's mesh passes. A pass's name picks all of its own.
std::vector<Object> find_objects(PassSetup& setup, const Value& names);

}  // namespace assay
