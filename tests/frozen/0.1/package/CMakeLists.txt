# A game that uses every target of the installed package, and every argument of cine_bake.
cmake_minimum_required(VERSION 3.22)
project(game C)

find_package(cine 0.1 REQUIRED COMPONENTS runtime lua)
foreach(target IN ITEMS cine::cine cine::lua cine::runtime)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "The package has lost ${target}")
  endif()
endforeach()

cine_bake(TARGET content SOURCES ../forms/sheet.yaml ../forms/talk.json OUTPUT game.cine HEADER ids/game_ids.h
          PROJECT ../forms/cine.yaml STAGE ../forms/stage.yaml)
cine_bake(loose SOURCES ../forms/track.yaml DENY_WARNINGS)
get_target_property(pack content CINE_OUTPUT)
get_target_property(folder loose CINE_OUTPUT)

add_executable(game game.c)
target_link_libraries(game PRIVATE cine::runtime content loose)
add_custom_target(run ALL COMMAND game < ${pack} COMMAND cine::cine dump ${folder}/track.cine > dump.json)

if(HAS_SHARED_RUNTIME)
  add_executable(shared game.c)
  target_link_libraries(shared PRIVATE cine::runtime_shared content)
  add_custom_target(run_shared ALL COMMAND shared < ${pack})
endif()
