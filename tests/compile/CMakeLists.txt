assay_tests(compile assay_spirv)
