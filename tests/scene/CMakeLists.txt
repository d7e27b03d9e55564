assay_tests(scene test_render assay_reference)
