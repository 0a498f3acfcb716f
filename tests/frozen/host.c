/* A game written against the first released headers. Never edit it to make it build or pass.
 *
 *     host PACK ASSET [SNAPSHOT DIRECTORS_SNAPSHOT]
 *
 * It plays the asset to its end, from its start or from the snapshots, and logs what it is given.
 * The snapshots were taken by this loop after 90 frames. */
#include <cine/director.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct file {
  char bytes[1 << 16];
  size_t size;
} file;

static void require(cine_status status) {
  if (status == CINE_OK) return;
  (void)fprintf(stderr, "%s\n", cine_status_text(status));
  exit(1);
}

static void load(const char* path, file* into) {
  FILE* stream = fopen(path, "rb");
  if (stream == NULL) require(CINE_ERROR_NOT_FOUND);
  into->size = fread(into->bytes, 1, sizeof into->bytes, stream);
  (void)fclose(stream);
}

/* Rounded coarsely, and away from a tie, as maths libraries differ in their last digits. */
static long hundredths(double number) {
  return (long)floor(number * 100 + 0.4321);
}

static void log_camera(const char* whose, const cine_camera* camera) {
  printf("  %s %ld %ld %ld, turn %ld, lens %ld\n", whose, hundredths(camera->position.x),
         hundredths(camera->position.y), hundredths(camera->position.z),
         hundredths(fabs(camera->rotation.y)), hundredths(camera->fov));
}

static void answer(cine_player* player, const cine_event* event) {
  const bool has_line = event->kind == CINE_EVENT_LINE || event->kind == CINE_EVENT_SAY;
  if (event->kind == CINE_EVENT_BLIP) return;
  printf("%ld: %d in %s, %s%s\n", hundredths(cine_to_seconds(event->time)), (int)event->kind,
         event->node, event->who.id != NULL ? event->who.id : "nobody", has_line ? ":" : "");
  if (has_line) printf("  %s\n", event->as.line.text);
  if (event->kind == CINE_EVENT_LINE_COMPLETE) require(cine_player_press(player));
  if (event->kind != CINE_EVENT_CHOICE) return;
  for (uint32_t option = 0; option < event->as.choice.options; ++option) {
    if (cine_player_choose(player, option) == CINE_OK) return;
  }
}

static void play_frame(cine_player* player, cine_director* director, bool is_logged) {
  cine_event event = {.size = sizeof event};
  cine_frame frame = {.size = sizeof frame};
  cine_output output = {.size = sizeof output};
  require(cine_player_advance(player, CINE_SECOND / 20));
  while (cine_player_next(player, &event)) {
    answer(player, &event);
    cine_director_follow(director, &event);
  }
  require(cine_director_advance(director, CINE_SECOND / 20));
  require(cine_player_frame(player, &frame));
  if (is_logged && frame.has_camera) log_camera("shot", &frame.camera);
  if (is_logged && !frame.has_camera && cine_director_output(director, &output))
    log_camera("view", &output.camera);
}

int main(int count, char** words) {
  static file baked;
  static file snapshot;
  static char players_memory[1 << 14];
  static char directors_memory[1 << 14];
  const cine_pack* pack = NULL;
  cine_player* player = NULL;
  cine_director* director = NULL;
  if (count != 3 && count != 5) return 2;
  load(words[1], &baked);
  require(cine_pack_open(baked.bytes, baked.size, &pack));
  const cine_asset* asset = cine_pack_find(pack, words[2]);
  require(cine_player_create(players_memory, sizeof players_memory, asset, NULL, &player));
  require(cine_director_create(directors_memory, sizeof directors_memory,
                               cine_pack_find(pack, "cameras/harbour.rig"), 4, NULL, &director));
  if (count == 5) {
    cine_restored restored = {.size = sizeof restored};
    load(words[3], &snapshot);
    require(cine_player_restore(player, snapshot.bytes, snapshot.size, &restored));
    printf("restored %s\n", restored.exact ? "exactly" : "loosely");
    load(words[4], &snapshot);
    require(cine_director_restore(director, snapshot.bytes, snapshot.size, &asset, 1, NULL));
  } else if (cine_player_state(player) == CINE_STATE_IDLE) {
    require(cine_player_start(player, NULL));
  }
  for (int frame = 0; cine_player_state(player) != CINE_STATE_DONE; ++frame)
    play_frame(player, director, frame % 50 == 0);
  return 0;
}
