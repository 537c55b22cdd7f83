from svmviz_course.cli import main

main()
