workspace(name = "xlit")

load("//third_party:repositories.bzl", "xlit_libraries", "xlit_offline_stand_ins")

xlit_offline_stand_ins()

xlit_libraries()
