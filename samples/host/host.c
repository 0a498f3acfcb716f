/* A game in miniature: it plays one asset of a .cine file at 30 frames a second and prints what a
 * real game would show. Given a third argument, it keeps the story's state in that file. Build it
 * with:
 *
 *     cc -I runtime/include samples/host/host.c build/libcine_runtime.a -lm
 */
#include <cine/cine.h>
#include <cine/story.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ACTORS = 16, MOST_NEEDS = 256, MOST_DROPPED = 8, MOST_SAVED_BYTES = 1 << 16 };

typedef struct {
  const char* id;
  cine_transform stance;
} Actor;

/* An actor's entity is its place in this list, counted from 1. */
typedef struct {
  Actor actors[MOST_ACTORS];
  uint32_t actor_count;
} Game;

/* Returns the actor's entity, or 0 if the game has no such actor. */
static uint64_t find_actor(const Game* game, const char* id) {
  for (uint32_t index = 0; index < game->actor_count; ++index) {
    if (strcmp(game->actors[index].id, id) == 0) return index + 1;
  }
  return 0;
}

/* Spawns the members of the asset that is about to play, unless they are there, and binds them. */
static void take_cast(Game* game, cine_player* player) {
  const cine_asset* asset = cine_player_current_asset(player);
  cine_member_info member = {.size = sizeof member};
  for (uint32_t index = 0; cine_asset_member(asset, index, &member) == CINE_OK; ++index) {
    if (find_actor(game, member.id) == 0 && game->actor_count < MOST_ACTORS)
      game->actors[game->actor_count++] = (Actor){member.id, member.start};
    cine_player_bind(player, member.id, find_actor(game, member.id));
  }
}

/* The player asks where its cast stands whenever a shot or a walk needs to know. */
static bool locate(void* user, const cine_who* who, cine_time time, cine_transform* stance) {
  const Game* game = user;
  (void)time;
  if (who->entity == 0) return false;
  *stance = game->actors[who->entity - 1].stance;
  return true;
}

/* The game moves its own characters, and says when one has arrived. */
static void move_cast(Game* game, cine_player* player, cine_time elapsed) {
  const cine_asset* asset = cine_player_current_asset(player);
  cine_member_info member = {.size = sizeof member};
  for (uint32_t index = 0; cine_asset_member(asset, index, &member) == CINE_OK; ++index) {
    const uint64_t entity = find_actor(game, member.id);
    cine_orders orders = {.size = sizeof orders};
    cine_player_orders(player, index, &orders);
    if (orders.token == 0 || entity == 0) continue;
    cine_vec3* at = &game->actors[entity - 1].stance.position;
    const double dx = orders.walk.position.x - at->x;
    const double dz = orders.walk.position.z - at->z;
    const double distance = sqrt(dx * dx + dz * dz);
    const double step = fmin(orders.walk.pace * cine_to_seconds(elapsed), distance);
    if (distance > 0)
      *at = (cine_vec3){at->x + dx * step / distance, at->y, at->z + dz * step / distance};
    if (distance - step <= orders.walk.radius) cine_player_finish(player, orders.token);
  }
}

static void choose_first_offered(cine_player* player) {
  uint32_t index = 0;
  while (cine_player_choose(player, index) == CINE_ERROR_NOT_FOUND) ++index;
}

static void tell(const cine_event* event, const char* what, const char* detail) {
  printf("%7.3f  %s %s\n", cine_to_seconds(event->time), what, detail != NULL ? detail : "");
}

/* A real game would style each span, such as by making its letters wave. */
static void show_line(const cine_player* player, const cine_event* event) {
  const char* text = event->as.line.text;
  cine_span span = {.size = sizeof span};
  tell(event, "line:", text);
  for (uint32_t index = 0; cine_player_span(player, CINE_TEXT_MAIN, index, &span) == CINE_OK;
       ++index)
    printf("%9s[%s] %.*s\n", "", span.name, (int)span.size_bytes, text + span.start_byte);
}

/* This game says yes to every question. A function that gets no answer gives false, 0 or "". */
static void answer_function(cine_player* player, const cine_event* event) {
  const cine_value yes = {.size = sizeof yes, .kind = CINE_VALUE_BOOL, .number = 1};
  cine_value argument = {.size = sizeof argument};
  tell(event, "asked:", event->as.function.name);
  for (uint32_t index = 0; cine_player_argument(player, index, &argument) == CINE_OK; ++index) {
    if (argument.kind == CINE_VALUE_TEXT) {
      printf("%9sabout %s\n", "", argument.text);
    } else {
      printf("%9sabout %g\n", "", argument.number);
    }
  }
  if (event->as.function.gives == CINE_VALUE_BOOL) cine_player_give(player, &yes);
}

static void begin_callee(Game* game, cine_player* player, const cine_event* event) {
  cine_asset_info info = {.size = sizeof info};
  cine_asset_describe(event->as.call.asset, &info);
  tell(event, "play:", info.id);
  take_cast(game, player);
}

static void handle(Game* game, cine_player* player, const cine_event* event) {
  switch (event->kind) {
    case CINE_EVENT_SAY: tell(event, "line:", event->as.line.text); break;
    case CINE_EVENT_LINE: show_line(player, event); break;
    case CINE_EVENT_LINE_COMPLETE: cine_player_press(player); break; /* A very quick reader. */
    case CINE_EVENT_CHOICE: choose_first_offered(player); break;
    case CINE_EVENT_CHOSEN: tell(event, "chose:", event->as.chosen.text); break;
    case CINE_EVENT_WALK: tell(event, "walk:", event->who.id); break;
    case CINE_EVENT_TASK_ENDED: tell(event, "task over:", event->who.id); break;
    case CINE_EVENT_AWAIT: cine_player_finish(player, event->token); break;
    case CINE_EVENT_SHOT: tell(event, "shot:", event->name); break;
    case CINE_EVENT_SOUND: tell(event, "sound:", event->as.sound.name); break;
    case CINE_EVENT_FLAG:
    case CINE_EVENT_ADD: tell(event, "store flag:", event->as.flag.name); break;
    case CINE_EVENT_SET: tell(event, "changed:", event->as.variable.name); break;
    case CINE_EVENT_FUNCTION: answer_function(player, event); break;
    case CINE_EVENT_CALL: begin_callee(game, player, event); break;
    case CINE_EVENT_RETURN: tell(event, "back", "again"); break;
    case CINE_EVENT_STEP: move_cast(game, player, event->as.step.by); break; /* Only in a skip. */
    case CINE_EVENT_GO: tell(event, "go to:", event->as.go.scene); break;
    case CINE_EVENT_END: tell(event, "the", "end"); break;
    default: break;
  }
}

/* Before a play, a real game would load all that it and its callees can ask for. */
static cine_status preload(const cine_asset* asset) {
  static cine_need needs[MOST_NEEDS];
  uint32_t count = 0;
  const cine_status status = cine_asset_needs(asset, needs, MOST_NEEDS, &count);
  if (status != CINE_OK) return status;
  printf("to load:");
  for (uint32_t index = 0; index < count; ++index) printf(" %s", needs[index].name);
  printf("\n");
  return CINE_OK;
}

static void run_frames(Game* game, cine_player* player) {
  const cine_time frame_time = CINE_SECOND / 30;
  long frames_with_camera = 0;
  while (cine_player_state(player) != CINE_STATE_DONE) {
    cine_event event = {.size = sizeof event};
    cine_frame frame = {.size = sizeof frame};
    cine_player_advance(player, frame_time);
    while (cine_player_next(player, &event)) handle(game, player, &event);
    move_cast(game, player, frame_time);
    cine_player_frame(player, &frame);
    if (frame.has_camera) ++frames_with_camera; /* Draw from frame.camera here. */
  }
  printf("%ld frames showed the piece's camera\n", frames_with_camera);
}

static cine_status play(const cine_asset* asset, cine_store* store) {
  Game game = {0};
  const cine_world world = {.size = sizeof world, .user = &game, .locate = locate};
  const size_t size = cine_player_size(asset);
  void* memory = malloc(size);
  cine_player* player = NULL;
  cine_status status = cine_player_create(memory, size, asset, &world, &player);
  if (status == CINE_OK) status = cine_player_use_store(player, store);
  if (status == CINE_OK) status = preload(asset);
  if (status == CINE_OK) take_cast(&game, player);
  if (status == CINE_OK) status = cine_player_start(player, NULL);
  if (status == CINE_OK) run_frames(&game, player);
  free(memory);
  return status;
}

/* Returns the number of bytes that it read, which is 0 if there is no such file. */
static size_t read_file(const char* path, void* bytes, size_t capacity) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return 0;
  const size_t size = fread(bytes, 1, capacity, file);
  (void)fclose(file);
  return size;
}

/* A save from before the content was edited still loads. What no longer fits is reported. */
static cine_status load_game(cine_store* store, const char* path) {
  static unsigned char saved[MOST_SAVED_BYTES];
  const size_t size = read_file(path, saved, sizeof saved);
  if (size == 0) return CINE_OK;
  const char* dropped[MOST_DROPPED];
  uint32_t count = 0;
  const cine_status status = cine_store_restore(store, saved, size, dropped, MOST_DROPPED, &count);
  for (uint32_t index = 0; index < count && index < MOST_DROPPED; ++index)
    printf("dropped from the save: %s\n", dropped[index]);
  return status;
}

static bool save_game(const cine_store* store, const char* path) {
  static unsigned char saved[MOST_SAVED_BYTES];
  size_t size = 0;
  if (cine_store_save(store, saved, sizeof saved, &size) != CINE_OK) return false;
  FILE* file = fopen(path, "wb");
  if (file == NULL) return false;
  const bool is_written = fwrite(saved, 1, size, file) == size;
  return fclose(file) == 0 && is_written;
}

/* `save` is the path of the saved game, or NULL. Returns what went wrong, or NULL. */
static const char* run_game(const cine_pack* pack, const char* id, const char* save) {
  const cine_asset* asset = cine_pack_find(pack, id);
  if (asset == NULL) return cine_status_text(CINE_ERROR_NOT_FOUND);
  const size_t size = cine_store_size(pack);
  void* memory = malloc(size);
  cine_store* store = NULL;
  cine_status status = cine_store_create(memory, size, &store);
  if (status == CINE_OK) status = cine_store_add(store, pack);
  if (status == CINE_OK)
    status = cine_store_reset(store, 1); /* A real game would seed at random. */
  if (status == CINE_OK && save != NULL) status = load_game(store, save);
  if (status == CINE_OK) status = play(asset, store);
  const char* fault = status != CINE_OK ? cine_status_text(status) : NULL;
  if (fault == NULL && save != NULL && !save_game(store, save)) fault = "cannot save the game";
  free(memory);
  return fault;
}

int main(int count, char** arguments) {
  static unsigned char bytes[1 << 20];
  const size_t size = count == 3 || count == 4 ? read_file(arguments[1], bytes, sizeof bytes) : 0;
  if (size == 0) {
    puts("usage: host FILE.cine ASSET [SAVE]");
    return EXIT_FAILURE;
  }
  const cine_pack* pack = NULL;
  const cine_status status = cine_pack_open(bytes, size, &pack);
  const char* save = count == 4 ? arguments[3] : NULL;
  const char* fault =
      status == CINE_OK ? run_game(pack, arguments[2], save) : cine_status_text(status);
  if (fault != NULL) puts(fault);
  return fault == NULL ? EXIT_SUCCESS : EXIT_FAILURE;
}
