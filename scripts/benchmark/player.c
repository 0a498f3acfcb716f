/* Plays the scene on standard input at 60 frames a second, and prints the best time, in
 * nanoseconds, to advance it, take its events and sample its camera. */
#include <cine/cine.h>
#include <stdio.h>
#include <time.h>

static double nanoseconds(void) {
  struct timespec now;
  return timespec_get(&now, TIME_UTC) == 0 ? 0 : (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double time_a_frame(cine_player* player) {
  cine_event event = {.size = sizeof event};
  cine_camera camera;
  int frames = 0;
  cine_player_reset(player);
  cine_player_start(player, NULL);
  const double began = nanoseconds();
  for (bool has_ended = false; !has_ended; ++frames) {
    cine_player_advance(player, CINE_SECOND / 60);
    while (cine_player_next(player, &event)) has_ended = event.kind == CINE_EVENT_END;
    if (!cine_player_pose(player, &camera)) return -1;
  }
  return (nanoseconds() - began) / frames;
}

int main(void) {
  static char bytes[1 << 20];
  static char memory[1 << 12];
  const cine_pack* pack = NULL;
  cine_player* player = NULL;
  if (cine_pack_open(bytes, fread(bytes, 1, sizeof bytes, stdin), &pack) != CINE_OK ||
      cine_player_create(memory, sizeof memory, cine_pack_asset(pack, 0), NULL, &player) !=
          CINE_OK) {
    return 1;
  }
  double best = time_a_frame(player);
  for (int round = 0; round < 200; ++round) {
    const double taken = time_a_frame(player);
    if (taken < best) best = taken;
  }
  printf("%.1f\n", best);
  return best > 0 ? 0 : 1;
}
