#include "board/cli/boards.h"
#include "board/cli/command.h"
#include "board/common/tag_families.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_CELLS = TSR_MAX_CHESSBOARD_SIDE + 1, /* along a side */
    /* What fits on both A4 and Letter, inside a printer's margins. */
    PAGE_LONG_MM = 259,
    PAGE_SHORT_MM = 190,
    CAPTION_MM = 8,
    LEAST_WIDTH_MM = 60, /* so that the caption can be read */
    PIXELS_PER_MM = 4,
    LEAST_CELL_PIXELS = 8,
    MOST_CELL_PIXELS = 200
};

/* Black cells within a white margin of one cell, and a caption below that. */
typedef struct pattern {
    int32_t columns, rows;
    bool is_black[MOST_CELLS][MOST_CELLS];
    double cell_mm;
    char name[64], size[64];
} pattern;

static const char *board_text, *path;
static const char *family_name = "36h11";
static int32_t tag_id = -1;
static float square_m;
static float tag_m = 0.1f;

static const cli_option options[] = {
    {"board", "CxR", "a chessboard with so many inner corners, such as 9x6", .text = &board_text},
    {"square", "METRES", "the side of its squares; else it fills a page of A4 or Letter",
     .real = &square_m, .least = 0.001, .most = 1},
    {"tag", "ID", "a tag", .integer = &tag_id, .most = INT32_MAX},
    {"family", "NAME", TAG_FAMILY_NAMES, .text = &family_name},
    {"tag-size", "METRES", "the side of its black square", .real = &tag_m, .least = 0.001,
     .most = 10},
    {"output", "FILE", "an .svg at true size, or a .png; else SVG goes to standard output",
     .text = &path, .letter = 'o'},
    {0},
};

/* Without the noise that a float has in its last digits. */
static double millimetres(float metres)
{
    return round((double)metres * 1e6) / 1e3;
}

static double square_that_fits(int32_t across, int32_t down)
{
    const double width = across > down ? PAGE_LONG_MM : PAGE_SHORT_MM;
    const double height = PAGE_LONG_MM + PAGE_SHORT_MM - width - CAPTION_MM;
    return floor(fmin(width / across, height / down));
}

static void make_board(pattern *made)
{
    const tsr_chessboard_params board = parse_board(board_text);
    made->columns = board.columns + 1;
    made->rows = board.rows + 1;
    for (int32_t y = 0; y < made->rows; y++)
        for (int32_t x = 0; x < made->columns; x++)
            made->is_black[y][x] = (x + y) % 2 == 0;
    made->cell_mm =
        square_m > 0 ? millimetres(square_m) : square_that_fits(made->columns + 2, made->rows + 2);
    snprintf(made->name, sizeof made->name, "--board %dx%d", board.columns, board.rows);
    snprintf(made->size, sizeof made->size, "--square %g", made->cell_mm / 1e3);
}

static void make_tag(pattern *made)
{
    const tsr_tag_family family = parse_tag_family(family_name);
    uint8_t cells[TSR_MAX_TAG_CELLS];
    const int32_t side = made->columns = made->rows = tsr_tag_cells(family, tag_id, cells);
    if (side == 0)
        fail_usage("the family %s has the ids 0 to %d, but not %d", tsr_tag_family_name(family),
                   tsr_tag_id_count(family) - 1, tag_id);
    for (int32_t i = 0; i < side * side; i++)
        made->is_black[i / side][i % side] = cells[i] == 0;
    made->cell_mm = millimetres(tag_m) / side;
    snprintf(made->name, sizeof made->name, "%s, id %d", tsr_tag_family_name(family), tag_id);
    snprintf(made->size, sizeof made->size, "--tag-size %g", millimetres(tag_m) / 1e3);
}

static double width_mm(const pattern *drawn)
{
    return fmax((drawn->columns + 2) * drawn->cell_mm, LEAST_WIDTH_MM);
}

static double height_mm(const pattern *drawn)
{
    return (drawn->rows + 2) * drawn->cell_mm + CAPTION_MM;
}

/* One path holds all cells, so that no seam shows between neighbours. */
static void write_svg(const pattern *drawn)
{
    tsr_error error;
    tsr_output *output = NULL;
    check_error(tsr_output_open(path, &output, &error), &error);
    FILE *stream = tsr_output_stream(output);
    const double width = width_mm(drawn);
    const double height = height_mm(drawn);
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.9gmm\" height=\"%.9gmm\" "
            "viewBox=\"0 0 %.9g %.9g\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
            "<path transform=\"scale(%.9g)\" d=\"",
            width, height, width, height, drawn->cell_mm);
    for (int32_t y = 0; y < drawn->rows; y++) {
        for (int32_t x = 0; x < drawn->columns; x++)
            if (drawn->is_black[y][x])
                fprintf(stream, "M%d %dh1v1h-1z", x + 1, y + 1);
        fputc('\n', stream);
    }
    fprintf(stream,
            "\"/>\n<text x=\"%.9g\" y=\"%.9g\" font-family=\"sans-serif\" font-size=\"2.5\" "
            "text-anchor=\"middle\" fill=\"#555\">%s %s (at 100%%)</text>\n</svg>\n",
            width / 2, height - CAPTION_MM / 2.0, drawn->name, drawn->size);
    check_error(tsr_output_commit(output, &error), &error);
}

/* Cells have whole pixels, so their edges are exact. Gives the picture's true size. */
static void write_picture(cli_job *job, const pattern *drawn, double size_mm[2])
{
    const int32_t cell = (int32_t)lround(
        fmin(fmax(drawn->cell_mm * PIXELS_PER_MM, LEAST_CELL_PIXELS), MOST_CELL_PIXELS));
    const int32_t bottom = (drawn->rows + 2) * cell;
    open_contexts(job);
    int32_t text_width = 0;
    int32_t text_height = 0;
    check(job->context,
          tsr_measure_text(job->context, drawn->name, NULL, &text_width, &text_height));
    static tsr_image picture;
    reserve_image(&picture, (int32_t)fmax((drawn->columns + 2) * cell, text_width + 2 * cell),
                  bottom + 2 * text_height, TSR_GRAY8);
    for (int32_t y = 0; y < picture.height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(&picture), y);
        memset(row, UINT8_MAX, (size_t)picture.width);
        for (int32_t x = 0; y >= cell && y < bottom - cell && x < drawn->columns; x++)
            if (drawn->is_black[y / cell - 1][x])
                memset(row + (x + 1) * cell, 0, (size_t)cell);
    }
    check(job->context,
          tsr_draw_text(job->context, &picture, drawn->name,
                        (tsr_position){(float)cell, (float)bottom}, tsr_color_hex(0x555555), NULL));
    tsr_error error;
    check_error(tsr_image_save(path, &picture, &error), &error);
    size_mm[0] = picture.width * drawn->cell_mm / cell;
    size_mm[1] = picture.height * drawn->cell_mm / cell;
}

static void report(const cli_job *job, const pattern *drawn, const double size_mm[2])
{
    if (!job->json) {
        printf("%s %s, when printed at %g x %g mm\n", drawn->name, drawn->size, size_mm[0],
               size_mm[1]);
        return;
    }
    json_object *result = json_new_object();
    json_put_text(result, "output", path);
    json_put_double(result, board_text ? "square" : "tag_size",
                    drawn->cell_mm * (board_text ? 1 : drawn->columns) / 1e3);
    json_put_double(result, "width_mm", size_mm[0]);
    json_put_double(result, "height_mm", size_mm[1]);
    json_print(result);
}

static bool is_svg(bool is_stdout)
{
    const char *extension = strrchr(path, '.');
    const tsr_file_type type = tsr_file_type_of(path);
    if (type != TSR_FILE_UNKNOWN && type != TSR_FILE_Y4M)
        return false;
    if (!is_stdout && !(extension && strcasecmp(extension, ".svg") == 0))
        fail_usage("-o takes an .svg file or a picture such as .png, not '%s'", path);
    return true;
}

static void run(cli_job *job)
{
    forbid_together("board", "tag");
    forbid_together("board", "family");
    forbid_together("board", "tag-size");
    forbid_together("tag", "square");
    if (!board_text && tag_id < 0)
        fail_usage("print needs --board or --tag; for example: tarsier print %s",
                   job->command->example);
    path = path ? path : "-";
    const bool is_stdout = tsr_path_is_stdout(path);
    if (is_stdout && job->json)
        fail_usage("--json would mix with the picture on standard output; give -o a file");
    static pattern drawn;
    (board_text ? make_board : make_tag)(&drawn);
    double size_mm[2] = {width_mm(&drawn), height_mm(&drawn)};
    if (is_svg(is_stdout))
        write_svg(&drawn);
    else
        write_picture(job, &drawn, size_mm);
    if (!is_stdout)
        report(job, &drawn, size_mm);
}

const cli_command print_command = {
    .name = "print",
    .summary = "Make a chessboard or a tag to print",
    .example = "--board 9x6 -o board.svg",
    .options = {options},
    .run = run,
};
