assay_module(stages assay_scene assay_spirv)
assay_sources(assay_stages registry registry.cpp)
assay_sources(assay_stages effects common/*.cpp
  copy/*.cpp shockwave/*.cpp haze/*.cpp beams/*.cpp blur4/*.cpp mesh/*.cpp capture/*.cpp trail/*.cpp terrain/*.cpp)
assay_embed(assay_stages twin_source */*.vert */*.frag */*.glsl)

add_subdirectory(shader)
