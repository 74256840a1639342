// Lets level 10 play a game against itself, with an exported model or the built-in one.
//
//     cc play.c -I ../include -L LIBRARY_FOLDER -loutflank_ffi -o play
//     ./play [MODEL.safetensors]

#include <stdio.h>
#include <stdlib.h>

#include "outflank.h"

static void check(OutflankStatus status) {
    if (status != OUTFLANK_STATUS_OK) {
        fprintf(stderr, "error: %s\n", outflank_last_error());
        exit(2);
    }
}

int main(int argc, char **argv) {
    OutflankModel *model;
    OutflankGame *game;
    check(argc > 1 ? outflank_model_open(argv[1], &model) : outflank_model_builtin(&model));
    check(outflank_game_new(NULL, NULL, &game));

    OutflankScore hint;
    size_t count;
    check(outflank_score_moves(model, game, OUTFLANK_QUICK, 0, NULL, &hint, 1, &count));
    fprintf(stderr, "Hint: %s, for %+.1f discs\n", outflank_move_name(hint.move), hint.margin);

    OutflankState state;
    while (check(outflank_game_state(game, &state)), !state.is_over) {
        OutflankMove move;
        check(outflank_choose(model, game, OUTFLANK_LEVEL, 10, /* seed */ 1, NULL, &move));
        check(outflank_game_play(game, move));
    }

    char transcript[OUTFLANK_CAPACITY];
    check(outflank_game_transcript(game, transcript, sizeof transcript));
    puts(transcript);
    fprintf(stderr, "Black's margin: %d\n", state.black_margin);

    outflank_game_free(game);
    outflank_model_free(model);
    return 0;
}
