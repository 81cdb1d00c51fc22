# The same libraries as scripts/packages.txt, from conda-forge:
#   micromamba create -f environment.yml && micromamba activate ninefold
name: ninefold
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - libabseil
  - libhwy
  - tbb-devel
  - cli11
  - nlohmann_json
  - zlib
  - libdeflate
  - isa-l
  - zstd
  - libarchive
  - cairo
  # Cairo's pkg-config file needs those of these three.
  - expat
  - freetype
  - xorg-xorgproto
  - ncurses
  # For the tests and benchmarks.
  - gtest
  - gmock
  - benchmark
  - python
  - poppler
  - tmux
