assay_tests(envelope)
