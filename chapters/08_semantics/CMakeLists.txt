# A model for the course to study: no part of the runtime that is installed.
weft_chapter(COURSE_ONLY LINK weft_miniature COURSE_LINK weft_flags weft_rule weft_timeline
             NEEDS demo_08)
