#pragma once
#include "support.h"

/* Month and weekday count from 0, which is January and Sunday. */
struct Date { int year, month, day, weekday, day_of_year, hour, minute, second; };
struct Date date_of(const struct DateStamp *stamp);
extern const char *const month_names[12], *const short_month_names[12];
