# A game that uses cine from outside its checkout. check.sh copies it away, with the sample game.
cmake_minimum_required(VERSION 3.22)
project(game C)

if(CINE_GIT_URL)
  enable_language(CXX)
  include(FetchContent)
  FetchContent_Declare(cine GIT_REPOSITORY ${CINE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(cine)
else()
  find_package(cine 0.1 REQUIRED COMPONENTS lua)
  add_executable(scripted scripted.c)
  target_link_libraries(scripted PRIVATE cine::lua content)
endif()

cine_bake(TARGET content SOURCES "the game" OUTPUT game.cine HEADER ids/game_ids.h)
cine_bake(TARGET loose SOURCES "the game")

add_executable(host "the game/host/host.c")
target_link_libraries(host PRIVATE cine::runtime)
