# The Debian package. scripts/package sets the variables.
name: diorama
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: graphics
maintainer: Diorama
description: |
  3D scene editor
  Diorama edits game levels as text files that merge in git, previews
  skeletal animation, and plays and ships the result.
depends:
  - libc6 (>= ${GLIBC})
  - libgcc-s1
  - libstdc++6
  - libx11-6
  - libvulkan1
  - mesa-vulkan-drivers | vulkan-icd
# GLFW opens the X libraries when it starts, and goes on without them.
recommends: [libxcursor1, libxi6, libxinerama1, libxrandr2, libassimp5, git]
suggests: [blender, fonts-noto-core, fonts-noto-cjk]
contents:
  - {src: "${STAGED}", dst: /usr, type: tree, expand: true}
