name: fourq
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
