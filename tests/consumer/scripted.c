/* Starts and skips a dialogue, from Lua, of the pack on standard input. */
#include <cine/lua.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

#include "game_ids.h"

int main(void) {
  static char bytes[1 << 16];
  const size_t size = fread(bytes, 1, sizeof bytes, stdin);
  cine_lua_host host = {.size = sizeof host};
  lua_State* state = luaL_newstate();
  luaL_openlibs(state);
  const bool has_failed = cine_pack_open(bytes, size, &host.pack) != CINE_OK ||
                          cine_lua_open(state, &host) != CINE_OK ||
                          luaL_dostring(state, "dialogue.start('" CINE_ID_ASSET_DIALOGUE_FERRY
                                               "', 'back_again') print(dialogue.skip())");
  lua_close(state);
  return has_failed ? 1 : 0;
}
