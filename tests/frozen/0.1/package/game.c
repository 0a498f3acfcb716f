/* Succeeds if the pack on standard input has its cue sheet's first member where the stage says. */
#include <cine/cine.h>
#include <stdio.h>

#include "game_ids.h"

int main(void) {
  static char bytes[1 << 16];
  const size_t size = fread(bytes, 1, sizeof bytes, stdin);
  const cine_pack* pack = NULL;
  cine_member_info member = {.size = sizeof member};
  if (cine_pack_open(bytes, size, &pack) != CINE_OK) return 1;
  if (cine_asset_member(cine_pack_find(pack, CINE_ID_ASSET_SHEET), 0, &member) != CINE_OK) return 1;
  return member.start.position.z == 2 ? 0 : 1;
}
