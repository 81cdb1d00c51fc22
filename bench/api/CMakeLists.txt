ninefold_benchmarks(api ninefold::ninefold)
